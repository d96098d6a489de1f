# What `cmake --install` and CPack deliver.
include(GNUInstallDirs)
set(CLASSLINT_NOTICES "" CACHE FILEPATH "The notices of the linked libraries, to install with the manual")

install(TARGETS classlint)
install(FILES CHANGELOG.md ${CLASSLINT_NOTICES} TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

# Made while installing, so that building the one target `classlint` is enough.
set(generated ${PROJECT_BINARY_DIR}/generated)
install(CODE "set(classlint \"$<TARGET_FILE:classlint>\")\nset(generated \"${generated}\")")
install(SCRIPT packaging/generate.cmake)
install(FILES ${generated}/classlint.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/classlint.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME classlint)
install(FILES ${generated}/classlint.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _classlint)
install(FILES ${generated}/classlint.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

string(TOLOWER "classlint-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "classlint maintainers")
set(CPACK_PACKAGE_CONTACT "classlint maintainers <classlint@example.invalid>")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jre-headless | java-runtime-headless")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Reads a Java deployment without running it, and says which class-loading
errors the JVM will throw, from where, why, and what removes them.")
include(CPack)

# Everything but main is a library, so that tests can read the table of commands.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(classlint_cli STATIC ${sources})
target_link_libraries(classlint_cli PUBLIC classlint_rules classlint_gate classlint_remedies classlint_explain
                                           classlint_reports PRIVATE CLI11::CLI11)
target_compile_definitions(classlint_cli PRIVATE CLASSLINT_VERSION="${PROJECT_VERSION}")
target_precompile_headers(classlint_cli PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)

add_executable(classlint main.cpp)
target_link_libraries(classlint PRIVATE classlint_cli)

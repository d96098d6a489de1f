# Inlines the style sheets and scripts that reports/html/page.html links, and gives the result to reports/html.cpp.
function(classlint_embed_page)
  set(folder ${PROJECT_SOURCE_DIR}/reports/html)
  file(READ ${folder}/page.html page)
  file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.css ${folder}/*.js ${folder}/*.html)
  foreach(part IN LISTS parts)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${part})
    file(READ ${folder}/${part} text)
    string(REPLACE "<link rel=\"stylesheet\" href=\"${part}\">" "<style>\n${text}</style>" page "${page}")
    string(REPLACE "<script src=\"${part}\"></script>" "<script>\n${text}</script>" page "${page}")
  endforeach()

  string(HEX "${page}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/page.inc CONTENT "${bytes}\n")
  set_source_files_properties(${PROJECT_SOURCE_DIR}/reports/html.cpp
                              PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
endfunction()
classlint_embed_page()

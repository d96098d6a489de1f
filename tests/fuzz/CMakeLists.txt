option(CLASSLINT_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
if(NOT CLASSLINT_FUZZ)
  return()
endif()

target_compile_options(classlint_analyzer PRIVATE -fsanitize=fuzzer-no-link)
# Each source becomes the executable fuzz_<name>.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE classlint_analyzer)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

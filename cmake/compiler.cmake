set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Designated initializers leave out the fields whose default is wanted.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# GCC reports these inside LLVM's and its own headers once they are inlined.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-restrict>")
if(CLASSLINT_WERROR)
  add_compile_options(-Werror)
endif()
if(CLASSLINT_SANITIZE)
  add_compile_options(-fsanitize=${CLASSLINT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${CLASSLINT_SANITIZE})
endif()

# Builds every source under `folder` into the library classlint_<folder>.
function(classlint_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" LINKS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(classlint_${folder} STATIC ${sources})
  target_include_directories(classlint_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(classlint_${folder} PUBLIC ${LAYER_LINKS})
  target_precompile_headers(classlint_${folder} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
endfunction()

cmake_minimum_required(VERSION 3.22)
project(classlint VERSION 0.1.0 DESCRIPTION "Static analyzer for JVM class paths" LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests and benchmarks" ON)
option(CLASSLINT_WERROR "Treat compiler warnings as errors" OFF)
option(CLASSLINT_STATIC "Link everything but the C library statically, as scripts/package does" OFF)
set(CLASSLINT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/compiler.cmake)
if(CLASSLINT_STATIC)
  include(cmake/packaging-static.cmake)
else()
  include(cmake/dependencies.cmake)
endif()

# One library a layer. Each sees only the layers that it links.
classlint_layer(model LINKS classlint::llvm PkgConfig::xxhash TBB::tbb)
classlint_layer(analyzer LINKS classlint_model PkgConfig::libzip PkgConfig::libdeflate OpenSSL::Crypto
                               tomlplusplus::tomlplusplus pugixml::pugixml)
classlint_layer(rules LINKS classlint_analyzer)
classlint_layer(gate LINKS classlint_model)
classlint_layer(remedies LINKS classlint_analyzer)
classlint_layer(explain LINKS classlint_model)
classlint_layer(reports LINKS classlint_model PkgConfig::libdeflate pugixml::pugixml)
include(cmake/embed_page.cmake)

add_subdirectory(cli)
include(cmake/packaging.cmake)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

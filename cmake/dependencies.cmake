find_package(LLVM CONFIG REQUIRED)
if(LLVM_VERSION_MAJOR LESS 14)
  message(FATAL_ERROR "classlint needs LLVM 14 or later, and found ${LLVM_PACKAGE_VERSION}")
endif()
# Only Support, and statically: loading the shared libLLVM takes longer than checking a small class path.
add_library(classlint::llvm INTERFACE IMPORTED)
target_include_directories(classlint::llvm INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(classlint::llvm INTERFACE LLVMSupport)

find_package(TBB CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# The dependencies as static archives, for a binary that needs only the C library. scripts/package supplies the two
# that Debian builds only as shared libraries.
set(CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
set(OPENSSL_USE_STATIC_LIBS ON)
# Defined first, so that toml++ is used as headers alone and not as the shared library that its package describes.
add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)

include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)

set_property(TARGET pugixml::pugixml PROPERTY INTERFACE_LINK_LIBRARIES pugixml::static)
find_package(ZLIB REQUIRED)
target_link_libraries(PkgConfig::libzip INTERFACE ZLIB::ZLIB)

# LLVM's package names the shared Z3, which nothing here calls.
add_link_options(-static-libstdc++ -static-libgcc LINKER:--as-needed LINKER:--gc-sections)

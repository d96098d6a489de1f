add_executable(classlint-floor floor.cpp)
target_link_libraries(classlint-floor PRIVATE classlint::llvm PkgConfig::libdeflate)

add_executable(classlint-read read.cpp)
target_link_libraries(classlint-read PRIVATE classlint_analyzer)

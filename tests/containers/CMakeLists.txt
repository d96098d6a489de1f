# These fetch and start real containers, so scripts/test-containers builds and runs them, and ctest does not.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_containers EXCLUDE_FROM_ALL ${sources} ../deployment/deployed.cpp)
target_link_libraries(test_containers PRIVATE test_support classlint_analyzer GTest::gmock_main)
target_precompile_headers(test_containers PRIVATE ../support/precompiled.h)

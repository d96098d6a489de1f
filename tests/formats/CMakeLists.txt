# scripts/test-reports gives what this writes to real parsers, and to a browser.
add_executable(write_samples write_samples.cpp)
target_link_libraries(write_samples PRIVATE classlint_reports)

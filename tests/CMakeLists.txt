find_package(GTest CONFIG REQUIRED)

# Tests wait on javac and the JVM, so optimizing them would only lengthen the build.
add_compile_options(-O0)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC classlint_model PkgConfig::libzip GTest::gmock)
target_compile_definitions(
  test_support
  PRIVATE CLASSLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CLASSLINT_BINARY_DIR="${PROJECT_BINARY_DIR}"
          CLASSLINT_BUILT_EXECUTABLE="${PROJECT_BINARY_DIR}/classlint${CMAKE_EXECUTABLE_SUFFIX}")
target_precompile_headers(test_support PRIVATE support/precompiled.h)

# Each folder with C++ sources becomes the executable test_<folder>, unless it has a CMakeLists.txt of its own.
file(GLOB folders LIST_DIRECTORIES true CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources OR folder MATCHES "^(support|fuzz)$")
    continue()
  endif()

  if(folder MATCHES "^(cases)$")
    set(layers tomlplusplus::tomlplusplus)
  elseif(folder MATCHES "^(model|reports)$")
    set(layers classlint_reports pugixml::pugixml)
  elseif(folder MATCHES "^(input|jdk|classfile|deployment)$")
    set(layers classlint_analyzer)
  else()
    set(layers $<TARGET_NAME_IF_EXISTS:classlint_cli> classlint_rules classlint_reports)
  endif()
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support ${layers} GTest::gmock_main)
  target_precompile_headers(test_${folder} PRIVATE support/precompiled.h)
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
  # LLVM's headers poison memory for the sanitizer, which its library, built without one, never unpoisons.
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT ASAN_OPTIONS=allow_user_poisoning=0)
endforeach()

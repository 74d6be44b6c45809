find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(labrun_tests ${test_sources})
labrun_target_options(labrun_tests)
# The time goes into the program under test, so optimising the tests would only slow the build.
target_compile_options(labrun_tests PRIVATE -O0)
target_include_directories(labrun_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(labrun_tests PRIVATE
  LABRUN_PROGRAM="$<TARGET_FILE:labrun>"
  LABRUN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  LABRUN_SANITIZED=$<BOOL:${LABRUN_SANITIZE}>)
target_link_libraries(labrun_tests PRIVATE labrun_core GTest::gmock GTest::gtest_main rapidcheck)
target_precompile_headers(labrun_tests PRIVATE
  <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp> <fmt/format.h> <filesystem>)
add_dependencies(labrun_tests labrun)
gtest_discover_tests(labrun_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

cmake_minimum_required(VERSION 3.22)
project(labrun VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "Runs probes on real runtimes and checks their output against golden files")

option(LABRUN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LABRUN_TESTS "Build the tests" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

function(labrun_target_options target)
  # The last two: a designated initialiser leaves fields out on purpose, and GCC 12 warns falsely in std::string.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  if(LABRUN_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()

find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
# Static where possible, so that the commands which read no Markdown do not have to load it.
find_library(cmark_gfm NAMES libcmark-gfm.a cmark-gfm REQUIRED)
find_library(cmark_gfm_extensions NAMES libcmark-gfm-extensions.a cmark-gfm-extensions REQUIRED)

include(cmake/Embed.cmake)
add_subdirectory(src/clock)
add_subdirectory(src)
include(cmake/AsioProbes.cmake)
include(cmake/Install.cmake)

if(LABRUN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

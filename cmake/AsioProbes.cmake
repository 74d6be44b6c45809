# Builds each probes/asio/<name>.cpp as <build>/probes/asio/<name>. To build these alone:
#
#   cmake --build build --target asio_probes
#
# Needs Boost, Threads and labrun_target_options(). Lists the programs' targets in LABRUN_ASIO_PROBES.

file(GLOB asio_probe_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/probes/asio/[^_]*.cpp")

function(labrun_asio_target_options target)
  labrun_target_options(${target})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_link_libraries(${target} PRIVATE Boost::headers Threads::Threads)
  # A probe spends its time asleep, so optimising it would only slow the build.
  target_compile_options(${target} PRIVATE -O0)
  # clang-tidy reads these flags too, and has to pass over GCC's precompiled header.
  target_compile_options(${target} PRIVATE -Wno-ignored-gch)
  target_compile_definitions(${target} PRIVATE BOOST_ASIO_SEPARATE_COMPILATION)
  # GCC refuses a header that was precompiled with -fPIC for a target built with -fPIE.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endfunction()

# Asio's own functions and its headers are compiled once, here, for all the probes.
set(asio_library_source "${CMAKE_BINARY_DIR}/probes/asio_library.cpp")
file(CONFIGURE OUTPUT "${asio_library_source}" CONTENT "#include <boost/asio/impl/src.hpp>\n")
add_library(asio_probe_library STATIC "${asio_library_source}")
labrun_asio_target_options(asio_probe_library)
target_precompile_headers(asio_probe_library PRIVATE
  <boost/asio.hpp>
  <boost/asio/experimental/awaitable_operators.hpp>
  <boost/asio/experimental/parallel_group.hpp>
  <iomanip>
  <iostream>)

# The lab's `prepare` builds this, and so all that the probes share. Its `version` runs it.
add_executable(asio_version "${PROJECT_SOURCE_DIR}/probes/asio/_version.cpp")
labrun_asio_target_options(asio_version)
target_link_libraries(asio_version PRIVATE asio_probe_library)
set_target_properties(asio_version PROPERTIES
  OUTPUT_NAME _version
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/probes/asio")

add_custom_target(asio_probes)
add_dependencies(asio_probes asio_version)
set(LABRUN_ASIO_PROBES asio_version)
foreach(source IN LISTS asio_probe_sources)
  get_filename_component(name "${source}" NAME_WLE)
  string(MAKE_C_IDENTIFIER "asio_${name}" target)
  add_executable(${target} "${source}")
  labrun_asio_target_options(${target})
  target_link_libraries(${target} PRIVATE asio_probe_library)
  target_precompile_headers(${target} REUSE_FROM asio_probe_library)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME "${name}"
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/probes/asio")
  add_dependencies(asio_probes ${target})
  list(APPEND LABRUN_ASIO_PROBES ${target})
endforeach()

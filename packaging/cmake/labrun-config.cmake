# find_package(labrun) gives one function, which makes each probe of a lab a CTest test:
#
#   labrun_add_tests([LAB folder] [PREFIX text] [ARGS argument...] [PROPERTIES name value...])
#
# LAB         the lab; the current source folder unless given
# PREFIX      goes before each probe's id in the test's name; "labrun/" unless given
# ARGS        options that `labrun list` and `labrun check` both take, such as --runtime 3.13 or --clock real
# PROPERTIES  test properties, such as LABELS or FIXTURES_REQUIRED
#
# The probes are listed each time that ctest starts, so a new one needs no new configuration.

find_program(LABRUN_EXECUTABLE labrun HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)

function(labrun_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "LAB;PREFIX" "ARGS;PROPERTIES")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "labrun_add_tests does not take: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED arg_PREFIX)
    set(arg_PREFIX "labrun/")
  endif()
  cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR "${arg_LAB}" OUTPUT_VARIABLE lab)

  string(MD5 call "${ARGV}")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/labrun-tests-${call}.cmake")
  file(WRITE "${script}"
    "set(labrun_program [==[${LABRUN_EXECUTABLE}]==])\n"
    "set(labrun_lab [==[${lab}]==])\n"
    "set(labrun_prefix [==[${arg_PREFIX}]==])\n"
    "set(labrun_args [==[${arg_ARGS}]==])\n"
    "set(labrun_properties [==[${arg_PROPERTIES}]==])\n"
    "include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/labrun-discover.cmake]==])\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()

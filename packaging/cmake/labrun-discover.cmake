# Read by ctest, with the variables that labrun_add_tests() wrote. Adds a test for each probe.

cmake_policy(VERSION 3.22)

execute_process(COMMAND "${labrun_program}" list --lab "${labrun_lab}" ${labrun_args} --json -
  OUTPUT_VARIABLE listing ERROR_QUIET)

# string(JSON) would parse the whole listing again for each probe, so the fields are cut out first. The
# characters that mean something in a CMake list become JSON escapes.
string(REPLACE "\\\\" "\\u005c" listing "${listing}")
string(REPLACE "\\\"" "\\u0022" listing "${listing}")
string(REPLACE ";" "\\u003b" listing "${listing}")
string(REPLACE "[" "\\u005b" listing "${listing}")
string(REPLACE "]" "\\u005d" listing "${listing}")
string(REGEX MATCHALL "\"id\": *\"[^\"]*\"|\"serial\": *true" fields "${listing}")

foreach(field IN LISTS fields)
  if(field MATCHES "^\"serial")
    set_tests_properties("${labrun_prefix}${id}" PROPERTIES RUN_SERIAL TRUE)
    continue()
  endif()
  string(JSON id GET "{${field}}" id)
  add_test("${labrun_prefix}${id}" "${labrun_program}" check --lab "${labrun_lab}" ${labrun_args} -- "${id}")
  # What a probe printed is indented, so only labrun can start a line with this.
  set_tests_properties("${labrun_prefix}${id}" PROPERTIES
    SKIP_REGULAR_EXPRESSION "\nlabrun: nothing ran: every probe was skipped" ${labrun_properties})
endforeach()

# A lab that is broken or empty must not pass for lack of tests. This one fails, and says why.
if(NOT fields)
  add_test("${labrun_prefix}lab.json" "${labrun_program}" check --lab "${labrun_lab}" ${labrun_args})
  set_tests_properties("${labrun_prefix}lab.json" PROPERTIES ${labrun_properties} RUN_SERIAL TRUE)
endif()

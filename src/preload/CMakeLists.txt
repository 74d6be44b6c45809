# The preloaded library. It is loaded into every attempt, so it links libc and nothing else.
add_library(labrun_clock MODULE
  attempt.cpp
  clocks.cpp
  exec.cpp
  files.cpp
  guard.cpp
  polls.cpp
  raw_calls.cpp
  refusals.cpp
  seal.cpp
  sleeps.cpp
  timeline.cpp
  timers.cpp)

set_target_properties(labrun_clock PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}"
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(labrun_clock PRIVATE cxx_std_20)

target_compile_options(labrun_clock PRIVATE
  -Wall -Wextra
  # Its own CPU time is on the probe's clock, so it is optimised in every kind of build.
  -O2 -fno-sanitize=all
  # These would need libstdc++.
  -fno-exceptions -fno-rtti -fno-threadsafe-statics -U_GLIBCXX_ASSERTIONS
  # These would make libc's headers rename or define the functions that are wrapped.
  -U_FORTIFY_SOURCE -U_FILE_OFFSET_BITS -U_TIME_BITS
  # libc accepts null for some arguments that its headers declare are never null.
  -fno-delete-null-pointer-checks)

target_link_options(labrun_clock PRIVATE
  -fno-sanitize=all -nodefaultlibs
  # initfirst puts the guard in place before any other library's constructor runs.
  "LINKER:-z,initfirst" "LINKER:-z,defs" "LINKER:-Bsymbolic-functions" "LINKER:--as-needed")
target_link_libraries(labrun_clock PRIVATE c gcc ${CMAKE_DL_LIBS})

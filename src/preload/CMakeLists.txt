# The preloaded libraries. They are loaded into attempts, so they link libc and nothing else. They are two
# because a warm attempt on the real clock must meet none of the fast clock's wrappers.
add_library(labrun_clock MODULE
  attempt.cpp
  clocks.cpp
  exec.cpp
  files.cpp
  guard.cpp
  inspection.cpp
  polls.cpp
  raw_calls.cpp
  refusals.cpp
  seal.cpp
  sleeps.cpp
  timeline.cpp
  timers.cpp)

add_library(labrun_warm MODULE
  warm/child.cpp
  warm/collector.cpp
  warm/imports.cpp
  warm/pages.cpp
  warm/parent.cpp
  warm/sources.cpp
  warm/wrappers.cpp)

foreach(library labrun_clock labrun_warm)
  set_target_properties(${library} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}"
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  target_compile_features(${library} PRIVATE cxx_std_20)

  target_compile_options(${library} PRIVATE
    -Wall -Wextra
    # Its own CPU time is on the probe's clock, so it is optimised in every kind of build.
    -O2 -fno-sanitize=all
    # These would need libstdc++.
    -fno-exceptions -fno-rtti -fno-threadsafe-statics -U_GLIBCXX_ASSERTIONS
    # These would make libc's headers rename or define the functions that are wrapped.
    -U_FORTIFY_SOURCE -U_FILE_OFFSET_BITS -U_TIME_BITS
    # libc accepts null for some arguments that its headers declare are never null.
    -fno-delete-null-pointer-checks)

  target_link_options(${library} PRIVATE
    -fno-sanitize=all -nodefaultlibs
    "LINKER:-z,defs" "LINKER:-Bsymbolic-functions" "LINKER:--as-needed")
  target_link_libraries(${library} PRIVATE c gcc ${CMAKE_DL_LIBS})
endforeach()

# The guard must be in place before any other library's constructor runs.
target_link_options(labrun_clock PRIVATE "LINKER:-z,initfirst")
# What a parent has looked up, its attempts need not.
target_link_options(labrun_warm PRIVATE "LINKER:-z,now")

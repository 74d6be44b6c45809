# Builds the text files below `folder` into the program, so that it works wherever it is copied. `header` declares
# the function that gives them by their path in the folder:
#
#   std::string_view <getter>(std::string_view name);
function(labrun_embed target folder header getter)
  get_filename_component(folder "${folder}" ABSOLUTE)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
  set(lookups "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${name}")
    file(READ "${folder}/${name}" content)
    string(APPEND lookups "  if (name == \"${name}\") return R\"embedded(${content})embedded\";\n")
  endforeach()

  file(CONFIGURE OUTPUT ${getter}.cpp @ONLY CONTENT [[
#include "base/error.hpp"
#include "@header@"

std::string_view labrun::@getter@(std::string_view name) {
@lookups@
  fail("{} is not built into labrun", name);
}
]])
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${getter}.cpp")
endfunction()

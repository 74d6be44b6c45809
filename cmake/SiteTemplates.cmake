# Builds the site's templates into the program, so that it works wherever it is copied.
file(GLOB templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/record/templates/*")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})

set(lookups "")
foreach(template IN LISTS templates)
  get_filename_component(name "${template}" NAME)
  file(READ "${template}" content)
  string(APPEND lookups "  if (name == \"${name}\") return R\"template(${content})template\";\n")
endforeach()

file(CONFIGURE OUTPUT site_templates.cpp @ONLY CONTENT [[
#include "base/error.hpp"
#include "record/templates.hpp"

std::string_view labrun::site_template(std::string_view name) {
@lookups@
  fail("there is no template {}", name);
}
]])
target_sources(labrun_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/site_templates.cpp")

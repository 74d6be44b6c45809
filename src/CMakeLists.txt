# Everything below the command line, so that the tests can link it too. scripts/check-layers guards the layers.
file(GLOB core_sources CONFIGURE_DEPENDS
  base/*.cpp normal/*.cpp compare/*.cpp article/*.cpp process/*.cpp runtime/*.cpp lab/*.cpp golden/*.cpp
  engine/*.cpp report/*.cpp record/*.cpp site/*.cpp)
add_library(labrun_core STATIC ${core_sources})
labrun_embed(labrun_core site/templates site/templates.hpp site_template)
labrun_target_options(labrun_core)
target_include_directories(labrun_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(labrun_core PUBLIC
  fmt::fmt Threads::Threads Boost::headers nlohmann_json::nlohmann_json pugixml::pugixml
  PkgConfig::re2 PkgConfig::git2 PkgConfig::utf8proc ${cmark_gfm_extensions} ${cmark_gfm})
target_precompile_headers(labrun_core PRIVATE
  <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string> <vector>
  <fmt/format.h>)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(labrun ${cli_sources})
labrun_embed(labrun cli/starter cli/starter.hpp starter_file)
labrun_target_options(labrun)
target_link_libraries(labrun PRIVATE labrun_core CLI11::CLI11)
target_precompile_headers(labrun REUSE_FROM labrun_core)
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS LABRUN_VERSION="${PROJECT_VERSION}")
set_target_properties(labrun PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
add_dependencies(labrun labrun_clock labrun_warm)

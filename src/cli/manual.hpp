#pragma once

#include <string>
#include <string_view>

namespace labrun {

// The man page: `frame` with @SUMMARY@, @NOTES@, @COMMANDS@ and @OPTIONS@ filled in from the grammar.
std::string render_manual(std::string_view frame);

}  // namespace labrun

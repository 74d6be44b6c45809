#pragma once

#include <string>
#include <string_view>

namespace labrun {

// Markdown without what its author wrote for no reader: HTML comments outside code, `[//]: # (such lines)`
// and comments in the front matter. Each leaves an empty comment, since it may be what parts two blocks.
// Markers stay, and so do the words that steer a formatter or a template engine.
std::string without_private_comments(std::string_view markdown);

}  // namespace labrun

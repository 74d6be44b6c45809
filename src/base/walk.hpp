#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace labrun {

// The files below a folder, relative to it and sorted. `wanted` is given each relative path, and can leave
// out a file or a whole folder. Links are followed, except into a folder that is being walked. A missing
// folder is empty; one that cannot be read is an error, since its files would go unchecked.
std::vector<std::string> walk_files(
    const fs::path& folder, const std::function<bool(const std::string& path, bool is_folder)>& wanted);

// What kind of folder it is, if tools and not people have filled it: "a virtual environment".
std::optional<std::string_view> generated_folder(const fs::path& folder);

// The part after the last slash.
std::string_view name_in(std::string_view path);

// The path without the last extension of its name.
std::string_view without_extension(std::string_view path);

}  // namespace labrun

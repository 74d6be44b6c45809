// Which of the interpreter's code is not the standard library's, and what that code mentions.
#pragma once

#include <string_view>

#include "python.hpp"

namespace labrun::warm {

using SourceTest = bool (*)(std::string_view source);

bool is_standard(std::string_view path);

// Whether `test` holds for the source of any module outside the standard library, other than the script.
bool any_other_module(SourceTest test);

// Discards an attempt whose script could tell that it was forked.
void check_script(const char* script);

// Discards a parent whose start ran code that could depend on the attempt.
void check_start_up_code();

}  // namespace labrun::warm

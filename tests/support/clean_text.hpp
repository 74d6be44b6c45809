#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>

namespace labrun {

// Valid UTF-8 with no control character but tab and LF, judged by a decoder that labrun's text layer does not
// use.
inline bool is_clean_text(const std::string& text) {
  using Json = nlohmann::json;
  const auto dump = [&](Json::error_handler_t on_error) { return Json(text).dump(-1, ' ', false, on_error); };
  return dump(Json::error_handler_t::ignore) == dump(Json::error_handler_t::replace) &&
         std::ranges::none_of(text, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n'; });
}

}  // namespace labrun

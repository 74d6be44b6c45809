#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// Removes the text up to and including the next separator from `rest`, and returns it without the separator.
inline std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view piece = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(piece.size() + 1, rest.size()));
  return piece;
}

// A separator at the very end starts no further piece.
std::vector<std::string_view> split(std::string_view text, char separator);
inline std::vector<std::string_view> split_lines(std::string_view text) {
  return split(text, '\n');
}

std::string_view trim(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string join(const std::vector<std::string>& pieces, std::string_view separator = ", ");

// "1 probe", "2 probes".
std::string count_of(std::size_t count, std::string_view noun);

// As a JSON string, with its quotation marks.
std::string json_string(std::string_view text);

// As one word of a POSIX shell command.
std::string shell_quote(std::string_view word);

inline bool contains(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

template <typename Range, typename Value>
bool has(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

// Nothing unless the whole text is a number.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace labrun

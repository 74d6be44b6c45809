#include "site/anchors.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <array>

#include "base/regex.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

std::string slug_of(std::string title) {
  static const Regex punctuation(R"([^\pL\pN\pM _-])");
  punctuation.replace(title, "");
  std::string slug;
  for (std::string_view rest = title; !rest.empty();) {
    const Character character = first_character(rest);
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size =
        utf8proc_encode_char(character.code == ' ' ? '-' : utf8proc_tolower(character.code), bytes.data());
    slug.append(bytes.begin(), bytes.begin() + size);
    rest.remove_prefix(character.size);
  }
  return slug;
}

}  // namespace

std::string Anchors::add(std::string_view title) {
  const std::string slug = slug_of(std::string(title));
  std::string id = slug;
  while (!repeats_.try_emplace(id).second) id = fmt::format("{}-{}", slug, ++repeats_[slug]);
  return id;
}

}  // namespace labrun

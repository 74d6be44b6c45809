#include "site/addresses.hpp"

#include <charconv>

#include "base/regex.hpp"
#include "site/html.hpp"

namespace labrun {
namespace {

std::string percent_decoded(std::string_view address) {
  std::string path;
  for (std::size_t at = 0; at < address.size(); ++at) {
    unsigned char byte = 0;
    const char* const digits = address.data() + at + 1;
    const bool is_coded = address[at] == '%' && at + 2 < address.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_coded ? static_cast<char>(byte) : address[at];
    if (is_coded) at += 2;
  }
  return path;
}

}  // namespace

// Relative to the lab, which is also what a leading slash stands for.
std::string Addresses::file_at(std::string_view address) const {
  const fs::path path = percent_decoded(address.substr(0, address.find_first_of("#?")));
  return (fs::path(article_).parent_path() / path).lexically_normal().relative_path();
}

std::optional<std::string> Addresses::link(std::string_view address) const {
  static const Regex stays("(?i)^(?:#|https?://|mailto:)");
  if (stays.found_in(address)) return std::string(address);
  const std::string file = file_at(address);
  const std::string fragment(address.substr(std::min(address.find('#'), address.size())));
  if (const auto page = site_.pages.find(file); page != site_.pages.end())
    return link_between(site_.pages.at(article_), page->second) + fragment;
  std::error_code ignored;
  if (site_.lab.repository.empty() || !fs::exists(site_.lab.root / file, ignored)) return std::nullopt;
  return site_.source_of(file) + fragment;
}

std::optional<std::string> Addresses::image(std::string_view address) {
  static const Regex picture(R"((?i)\.(?:png|jpe?g|gif|webp|svg)$)");
  const std::string file = file_at(address);
  const fs::path path = site_.lab.root / file;
  std::error_code ignored;
  if (!picture.found_in(file) || file.starts_with("../") || !fs::is_regular_file(path, ignored) ||
      !is_inside(fs::canonical(path), site_.lab.root)) {
    return std::nullopt;
  }
  images_["images/" + file] = read_file(path);
  return link_between(site_.pages.at(article_), "images/" + file);
}

}  // namespace labrun

#include "base/regex.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace labrun {
namespace {

re2::StringPiece piece(std::string_view text) {
  return {text.data(), text.size()};
}

}  // namespace

Regex::Regex(std::string_view pattern) : compiled_(std::make_shared<RE2>(piece(pattern), RE2::Quiet)) {
  if (!compiled_->ok()) fail("bad regular expression: {}", compiled_->error());
}

Regex Regex::from_glob(std::string_view glob) {
  std::string pattern = "^";
  while (!glob.empty()) {
    std::size_t used = 1;
    const std::size_t close = glob.find(']', 2);
    if (glob.starts_with("**/")) {
      pattern += "(?:.*/)?";
      used = 3;
    } else if (glob.starts_with("**")) {
      pattern += ".*";
      used = 2;
    } else if (glob[0] == '*') {
      pattern += "[^/]*";
    } else if (glob[0] == '?') {
      pattern += "[^/]";
    } else if (glob[0] == '[' && close != std::string_view::npos) {
      pattern += glob[1] == '!' ? fmt::format("[^/{}]", glob.substr(2, close - 2))
                                : std::string(glob.substr(0, close + 1));
      used = close + 1;
    } else {
      pattern += quote(glob.substr(0, 1));
    }
    glob.remove_prefix(used);
  }
  return Regex(pattern + "$");
}

bool Regex::is_glob(std::string_view text) {
  return text.find_first_of("*?[") != std::string_view::npos;
}

std::string Regex::quote_for_glob(std::string_view literal) {
  std::string glob;
  for (const char c : literal) glob += is_glob({&c, 1}) ? std::string{'[', c, ']'} : std::string{c};
  return glob;
}

// RE2::QuoteMeta also escapes spaces and all punctuation, which makes a suggested pattern hard to read.
std::string Regex::quote(std::string_view literal) {
  std::string quoted;
  for (const char c : literal) {
    if (std::string_view(R"(\^$.|?*+()[]{})").find(c) != std::string_view::npos) quoted += '\\';
    quoted += c;
  }
  return quoted;
}

const std::string& Regex::pattern() const {
  return compiled_->pattern();
}

bool Regex::found_in(std::string_view text) const {
  return compiled_->Match(piece(text), 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::optional<std::string_view> Regex::find(std::string_view text, std::size_t from) const {
  re2::StringPiece match;
  if (!compiled_->Match(piece(text), from, text.size(), RE2::UNANCHORED, &match, 1)) return std::nullopt;
  return std::string_view(match.data(), match.size());
}

void Regex::check_rewrite(std::string_view rewrite) const {
  if (std::string fault; !compiled_->CheckRewriteString(piece(rewrite), &fault)) fail("{}", fault);
}

void Regex::replace(std::string& text, std::string_view rewrite) const {
  RE2::GlobalReplace(&text, *compiled_, piece(rewrite));
}

void Regex::replace_groups(std::string& text, std::string_view placeholder) const {
  rewrite_groups(text, [&](std::string_view) { return std::string(placeholder); });
}

void Regex::rewrite_groups(std::string& text,
                           const std::function<std::string(std::string_view)>& rewrite) const {
  std::array<re2::StringPiece, 16> groups;
  const int count = std::min<int>(compiled_->NumberOfCapturingGroups() + 1, groups.size());
  std::string result;
  std::size_t done = 0;
  while (compiled_->Match(text, done, text.size(), RE2::UNANCHORED, groups.data(), count)) {
    const auto* const end = groups.cbegin() + count;
    const auto* const group = std::find_if(groups.cbegin() + 1, end, [](auto g) { return !g.empty(); });
    const re2::StringPiece found = group != end ? *group : groups[0];
    const auto start = static_cast<std::size_t>(found.data() - text.data());
    result.append(text, done, start - done);
    const std::string_view matched(found.data(), found.size());
    result += group != end ? rewrite(matched) : std::string(matched);
    done = start + found.size();
    if (found.empty()) break;  // or it would be found there for ever
  }
  if (done > 0) text = std::move(result.append(text, done));
}

}  // namespace labrun

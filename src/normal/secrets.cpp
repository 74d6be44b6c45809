#include "normal/secrets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

// A shorter value, such as the 1 of USE_TOKEN=1, is all over any output.
constexpr std::size_t shortest = 4;
constexpr std::size_t shortest_cut = 8;

bool names_a_secret(std::string_view name) {
  static const Regex word(
      R"((?i)TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|COOKIE|WEBHOOK|(?:^|_|API|ACCESS|PRIVATE)KEYS?(?:_|$))"
      R"(|(?:^|_)(?:PASS|PAT|AUTH|AUTHORIZATION|BEARER|CREDS?|DSN|JWT|PIN|SALT|PRIVATE)(?:_|$)|\wPWD$)");
  static const Regex about_one(R"((?i)_(?:FILE|PATH|DIR|SOCK)$|^TOKENIZERS_|^OLDPWD$)");
  return word.found_in(name) && !about_one.found_in(name);
}

bool looks_like_a_token(std::string_view value) {
  static const Regex issued(
      R"(^(?:gh[pousr]_|github_pat_|glpat-|sk-|sk_(?:live|test)_|xox[a-z]-|AKIA|eyJ|hf_|npm_|pypi-)[\w.-]{16,}$)");
  static const Regex dense(R"(^[\w+=-]{24,}$)");
  const auto holds = [&](std::string_view range) {
    return std::ranges::any_of(value, [&](char c) { return c >= range[0] && c <= range[1]; });
  };
  return issued.found_in(value) || (dense.found_in(value) && holds("09") && holds("az") && holds("AZ"));
}

bool is_a_switch(std::string_view value) {
  static const Regex word("(?i)^(?:true|false|none|null|(?:en|dis)abled?)$");
  return word.found_in(value);
}

// What is secret in a URL or a connection string: its password, a token for a user, and fields such as
// api_key.
std::vector<std::string_view> secrets_within(std::string_view value) {
  std::vector<std::string_view> parts;
  static const Regex login(R"(://[^/@:\s]*:\S+@|://[^/@:\s]{20,}@)");
  if (const auto found = login.find(value)) {
    const std::string_view both = found->substr(3, found->size() - 4);
    const std::string_view user = both.substr(0, both.find(':'));
    if (user.size() >= 20) parts.push_back(user);
    if (user != both) parts.push_back(both.substr(user.size() + 1));
  }
  static const Regex field(R"([\w.-]+=(?:'[^']*'|"[^"]*"|[^\s&;]+))");
  for (auto found = field.find(value); found;
       found = field.find(value, static_cast<std::size_t>(found->end() - value.begin()))) {
    std::string_view rest = *found;
    const std::string name = replace_all(take_until(rest, '='), "-", "_");
    if (rest.size() > 1 && contains("'\"", rest.substr(0, 1))) rest = rest.substr(1, rest.size() - 2);
    if (names_a_secret(name) || name == "sig" || name == "pwd" || name == "Pwd") parts.push_back(rest);
  }
  return parts;
}

// As programs quote a string, beside the ways of spelling a path.
std::vector<std::string> quoted_forms(std::string_view value) {
  const std::string escaped = replace_all(value, "\\", "\\\\");
  std::string as_bytes;
  for (const char c : escaped)
    as_bytes += static_cast<unsigned char>(c) > 0x7f ? fmt::format("\\x{:02x}", static_cast<unsigned char>(c))
                                                     : std::string(1, c);
  return {std::string(value),
          escaped,
          as_bytes,
          replace_all(escaped, "'", "\\'"),
          replace_all(as_bytes, "'", "\\'"),
          replace_all(escaped, "\"", "\\\"")};
}

// A test runner shortens a long value to its start, and then "..." or "[84 chars]".
void mask_cut_copies(std::string& text, const MaskedPath& secret) {
  const std::string_view start = std::string_view(secret.path).substr(0, shortest_cut);
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at + 1)) {
    const std::string_view rest = std::string_view(text).substr(at);
    const std::string_view after(std::ranges::mismatch(rest, secret.path).in1, rest.end());
    if (at < copied || !(after.starts_with("..") || after.starts_with("…") || after.starts_with('[')))
      continue;
    result.append(text, copied, at - copied).append(secret.placeholder);
    copied = text.size() - after.size();
  }
  if (copied > 0) text = std::move(result.append(text, copied));
}

}  // namespace

void Secrets::consider(std::string_view name, std::string_view value) {
  std::vector<std::string_view> parts = secrets_within(value);
  // Output is masked line by line, so each line of a key counts by itself.
  if (names_a_secret(name) || looks_like_a_token(value))
    std::ranges::copy(split_lines(value), std::back_inserter(parts));
  const std::string placeholder = printable(fmt::format("<secret {}>", name));
  const auto add = [&](const std::string& spelling) {
    if (std::ranges::count(spellings_, spelling, &MaskedPath::path) == 0)
      spellings_.push_back({spelling, placeholder});
  };
  for (const auto part : parts) {
    if (trim(part).size() < shortest || is_a_switch(trim(part))) continue;
    for (const auto& form : quoted_forms(trim(part))) add(form);
    for (const auto& spelling : spellings_of({{std::string(trim(part))}})) {
      add(spelling.path);
      add(replace_all(spelling.path, "%20", "+"));
    }
  }
  std::ranges::stable_sort(spellings_, std::greater(), [](const MaskedPath& one) { return one.path.size(); });
}

bool Secrets::found_in(std::string_view text) const {
  return std::ranges::any_of(spellings_, [&](const MaskedPath& one) {
    return contains(text, std::string_view(one.path).substr(0, shortest_cut));
  });
}

void Secrets::mask(std::string& text) const {
  for (const auto& spelling : spellings_) {
    if (contains(text, spelling.path)) text = replace_all(text, spelling.path, spelling.placeholder);
    mask_cut_copies(text, spelling);
  }
}

}  // namespace labrun

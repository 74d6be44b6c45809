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

}  // namespace

void Secrets::consider(std::string_view name, std::string_view value) {
  std::vector<std::string_view> parts;
  // Output is masked line by line, so each line of a key counts by itself.
  if (names_a_secret(name) || looks_like_a_token(value)) parts = split_lines(value);
  static const Regex login(R"(://[^/@:\s]*:[^/@\s]+@)");
  if (auto found = login.find(value)) {
    found->remove_suffix(1);
    parts.push_back(found->substr(found->find(':', 1) + 1));
  }
  for (const auto part : parts) {
    if (trim(part).size() < shortest) continue;
    const MaskedPath secret{std::string(trim(part)), printable(fmt::format("<secret {}>", name))};
    spellings_.push_back(secret);
    std::ranges::copy(spellings_of({secret}), std::back_inserter(spellings_));
  }
  std::ranges::stable_sort(spellings_, std::greater(), [](const MaskedPath& one) { return one.path.size(); });
}

bool Secrets::found_in(std::string_view text) const {
  return std::ranges::any_of(spellings_, [&](const MaskedPath& one) { return contains(text, one.path); });
}

void Secrets::mask(std::string& text) const {
  for (const auto& [value, placeholder] : spellings_) {
    if (contains(text, value)) text = replace_all(text, value, placeholder);
  }
}

}  // namespace labrun

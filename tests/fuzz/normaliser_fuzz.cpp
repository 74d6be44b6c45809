// Any bytes, under any masks, cut anywhere.
#include <fuzzer/FuzzedDataProvider.h>

#include "base/strings.hpp"
#include "fuzz/require.hpp"
#include "golden/goldens.hpp"
#include "normal/normaliser.hpp"
#include "support/clean_text.hpp"

namespace labrun {
namespace {

Rules choose_rules(FuzzedDataProvider& input) {
  static const std::vector<Replacement> replace = {{Regex(R"(id=(\w?)\w*)"), R"(\1)"}, {Regex("^#.*"), ""}};
  static const std::vector<Regex> unordered = {Regex("^-"), Regex("^$")};
  Rules rules;
  if (input.ConsumeBool())
    rules.masks = input.ConsumeIntegralInRange<MaskSet>(0, (1U << all_masks().size()) - 1);
  if (input.ConsumeBool()) rules.replace = replace;
  if (input.ConsumeBool()) rules.unordered = unordered;
  return rules;
}

std::string in_pieces(std::string_view bytes, std::size_t piece, const Rules& rules, int status,
                      bool explain) {
  Normaliser normaliser(rules, {.paths = {{"/a/lab", "<lab>"}, {"/a/lab/é", "<site>"}, {"/scra", "<tmp>"}},
                                .explain = explain,
                                .sieves = !explain});
  for (std::size_t at = 0; at < bytes.size(); at += piece) normaliser.feed(bytes.substr(at, piece));
  return normaliser.finish(status == 0 ? "" : "<exit 1>").text;
}

void examine(FuzzedDataProvider input) {
  const Rules rules = choose_rules(input);
  const auto piece = input.ConsumeIntegralInRange<std::size_t>(1, 64);
  const int status = input.ConsumeIntegralInRange(0, 1);
  const std::string bytes = input.ConsumeRemainingBytesAsString();

  const std::string text = in_pieces(bytes, bytes.size(), rules, status, false);
  require(in_pieces(bytes, piece, rules, status, false) == text, "cuts make no difference");
  require(in_pieces(bytes, bytes.size(), rules, status, true) == text,
          "neither explaining nor the sieve makes a difference");
  require(is_clean_text(text), "the normal form is valid UTF-8 with no control characters");
  require(golden_text(text, "golden") == text, "a golden reads back as it was written");
  require(golden_text("\xef\xbb\xbf" + replace_all(text, "\n", "\r\n"), "golden") == text,
          "a golden reads the same with a BOM and CRLF");
}

}  // namespace
}  // namespace labrun

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  labrun::examine({data, size});
  return 0;
}

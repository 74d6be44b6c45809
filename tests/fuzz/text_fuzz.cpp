// What reads normal forms and patterns: rows, the diff, durations, the advice of `stress`, and globs.
#include <fuzzer/FuzzedDataProvider.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/advice.hpp"
#include "compare/diff.hpp"
#include "compare/fingerprint.hpp"
#include "compare/rows.hpp"
#include "fuzz/require.hpp"
#include "golden/goldens.hpp"
#include "report/diff_view.hpp"
#include "support/clean_text.hpp"

namespace labrun {
namespace {

void examine_rows(const std::string& text) {
  for (const auto line : split_lines(text)) {
    const auto row = parse_row(line);
    require(!row || !parse_heading(line), "a heading is not a row");
    require(!row || (trim(line).starts_with(row->label) && trim(line).ends_with(row->value)),
            "a row is its label and then its value");
    for (const auto& piece : wrap(line, 7)) require(is_clean_text(piece), "wrapping cuts no character");
  }
}

// A golden is whatever somebody saved, so it need not be in normal form.
void examine_diff(const std::string& golden, const std::string& text) {
  const Diff diff = diff_texts(golden, text);
  require(diff.empty() == (golden == text), "only equal texts have no diff");
  require(is_clean_text(render_diff(diff, "golden")), "a diff is safe to print");
  require(golden != text || !lateness_of(fingerprint_of(golden), fingerprint_of(text)),
          "an equal text is not late");
}

void examine_advice(const std::vector<std::string_view>& texts) {
  const Variation variation = study_variation(texts);
  require(variation.lines.empty() == (std::ranges::count(texts, texts[0]) == std::ssize(texts)),
          "outputs that differ have a line that varies");
  for (const auto& rule : variation.advice.replace) {
    rule.match.check_rewrite(rule.with);
    require(is_clean_text(rule.match.pattern() + rule.with), "advice can be pasted into lab.json");
  }
}

void examine_glob(const std::string& glob, const std::string& name) {
  try {
    const Regex pattern = Regex::from_glob(glob);
    const bool matches = pattern.found_in(name);
    require(Regex::is_glob(glob) || matches == (glob == name), "a plain name matches only itself");
  } catch (const Error&) {
    require(contains(glob, "[") || !is_clean_text(glob), "only brackets and bad UTF-8 spoil a glob");
  }
}

// Runs of one probe are alike, so the others are the first with a stretch replaced.
std::string edited(std::string bytes, FuzzedDataProvider& input) {
  const auto at = input.ConsumeIntegralInRange<std::size_t>(0, bytes.size());
  const auto length = input.ConsumeIntegral<std::uint8_t>();
  return bytes.replace(at, length, input.ConsumeRandomLengthString(256));
}

void examine(FuzzedDataProvider input) {
  const std::string glob = input.ConsumeRandomLengthString(24);
  const std::string bytes = input.ConsumeRandomLengthString();
  const std::string first = normalise(bytes);
  const std::string second = normalise(edited(bytes, input));
  const std::string third = normalise(edited(bytes, input));
  examine_glob(glob, edited(glob, input));
  examine_rows(first);
  examine_diff(first, second);
  examine_diff(golden_text(" " + bytes, "golden"), third);
  examine_advice({first, second, third});
}

}  // namespace
}  // namespace labrun

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  labrun::examine({data, size});
  return 0;
}

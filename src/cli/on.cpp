#include "cli/on.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "cli/inputs.hpp"
#include "lab/other_runtimes.hpp"
#include "runtime/installer.hpp"
#include "runtime/request.hpp"

namespace labrun {
namespace {

bool is_file(const std::string& operand) {
  std::error_code ignored;
  return fs::is_regular_file(operand, ignored);
}

bool holds_probe(const Lab& lab, const std::string& file) {
  std::error_code ignored;
  return std::ranges::any_of(
      lab.probes, [&](const Probe& probe) { return fs::equivalent(lab.path_of(probe), file, ignored); });
}

Lab lab_for(const Options& options) {
  const auto& operands = options.operands;
  const bool names_files = !operands.empty() && std::ranges::all_of(operands, is_file);
  if (options.lab.empty() && !operands.empty() && !find_lab(fs::current_path())) {
    if (names_files) return lab_of_files(operands, requested_runtimes(options.on, InstallerKind::any));
    fail("there is no file {}, and no lab here to look for it in",
         *std::ranges::find_if_not(operands, is_file));
  }
  Lab lab = load_lab(lab_folder(options));
  const auto runtimes = requested_runtimes(options.on, lab.runtimes.front().installer);
  if (names_files && !std::ranges::all_of(operands, [&](const auto& file) { return holds_probe(lab, file); }))
    return lab_of_files(operands, runtimes);
  return on_other_runtimes(std::move(lab), operands, runtimes);
}

}  // namespace

Lab open_lab_on(const Options& options, Console& console) {
  if (!options.runtimes.empty()) fail("--on replaces the lab's runtimes, so --runtime cannot name one");
  Lab lab = lab_for(options);
  Finder finder(lab.root);
  for (const auto& runtime : lab.runtimes) {
    const Found found = obtain_runtime(
        runtime, finder, [&] { console.warn(fmt::format("installing {}\n", runtime.wanted())); },
        [&](const std::string& text) { console.progress(text); });
    if (found.state != Found::State::found) fail("{}", printable(found.problem));
  }
  return lab;
}

}  // namespace labrun

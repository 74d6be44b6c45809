#include "golden/gate.hpp"

#include <array>
#include <fstream>
#include <limits>
#include <span>

#include "base/error.hpp"
#include "base/signals.hpp"
#include "base/strings.hpp"
#include "golden/goldens.hpp"
#include "lab/discovery.hpp"

namespace labrun {
namespace {

using Kind = Edit::Kind;

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

// An outdated golden has most of its lines in common with the new one. Another file has not.
bool is_an_earlier_text(std::string_view before, std::string_view after) {
  constexpr std::size_t most_read = mebibyte;
  const auto lines = split_lines(after.substr(0, most_read));
  const std::set<std::string_view> present(lines.begin(), lines.end());
  std::size_t kept = 0;
  std::size_t all = 0;
  for (const auto line : split_lines(before.substr(0, most_read))) {
    if (trim(line).empty()) continue;
    ++all;
    kept += present.count(line);
  }
  // A probe that prints the file beside it and a little more would otherwise pass for its golden.
  return all == 0 || (2 * kept >= all && kept < all);
}

}  // namespace

std::string Gate::name_of(const fs::path& path) const {
  const fs::path whole = fs::absolute(path).lexically_normal();
  return lab_ != nullptr && is_inside(whole, lab_->root) ? lab_->relative(whole) : path.string();
}

fs::path Gate::real_path(const fs::path& path, bool follow_link) {
  std::error_code error;
  if (follow_link && fs::is_symlink(path, error)) return fs::weakly_canonical(path, error);
  const auto [folder, is_new] = real_folders_.try_emplace(path.parent_path());
  if (is_new) folder->second = fs::weakly_canonical(fs::absolute(path).parent_path(), error);
  return folder->second / path.filename();
}

void Gate::take_stock() {
  if (lab_ == nullptr || inventory_) return;
  inventory_.emplace(*lab_);
  const auto claim = [&](std::optional<Kind> kind, const fs::path& path, std::string_view role) {
    claims_.emplace(real_path(path), Claim{kind, path, role});
  };
  claim(Kind::settings, lab_->root / "lab.json", "the lab's settings");
  std::set<const Settings*> settings;
  for (const auto& probe : lab_->probes) {
    if (!probe.snippet) {
      claim(std::nullopt, lab_->path_of(probe), "a probe");
    } else {
      claim(Kind::article, lab_->path_of(probe), "an article");
      for (const auto& file : std::span(probe.snippet->sources).subspan(1))
        claim(std::nullopt, file, "a snippet's template");
    }
    claim(Kind::golden, golden_path(*lab_, probe), "a golden");
    for (const auto* runtime : probe.runtimes) settings.insert(&probe.settings_on(*runtime));
  }
  for (const auto& golden : inventory_->files()) {
    if (golden.runtime && golden.is_in_use(*lab_)) claim(Kind::golden, golden.path, "a golden");
  }
  for (const auto* one : settings) {
    for (const auto* name : one->names_files)
      claim(Kind::article, lab_->root / name->string(), "a probe's input");
  }
}

// Removing a link leaves what it leads to alone, so only a write follows it.
void Gate::check_claims(const Edit& edit) {
  const auto [first, end] = claims_.equal_range(real_path(edit.path, edit.content.has_value()));
  for (const auto& [real, claim] : std::ranges::subrange(first, end)) {
    const bool same_name = name_of(claim.path) == name_of(edit.path);
    if (claim.kind == edit.kind && (same_name || edit.kind != Kind::golden)) continue;
    if (same_name) fail("{} is {}, so labrun will not write over it", name_of(edit.path), claim.role);
    fail("{} is the same file as {}, which is {}, so it cannot change alone; replace the link with a copy",
         name_of(edit.path), name_of(claim.path), claim.role);
  }
}

void Gate::check_golden(const Edit& edit) {
  if (!edit.content || !is_there(edit.path)) return;
  const fs::path real = real_path(edit.path);
  const bool among_probes = is_inside(real, real_path(lab_->probes_dir / "")) &&
                            !is_inside(real, real_path(lab_->expected_dir / ""));
  if (real != real_path(edit.path, false) &&
      (!real.native().ends_with(lab_->golden_suffix()) || is_known_as_something_else(real) ||
       (among_probes && lab_->probes_dir != lab_->root))) {
    fail("{} is a link to {}, which does not look like a golden; remove the link", name_of(edit.path),
         name_of(real));
  }
  if (edit.is_vouched_for || !inventory_->is_among_other_files(edit.path)) return;
  const std::string before = edit.before.value_or("");
  // A suffix such as .exp says enough, but for a program called a.out.
  const bool is_golden = has_telling_suffix(*lab_)
                             ? !contains(before, {"\0", 1})
                             : !is_known_as_something_else(real) && is_an_earlier_text(before, *edit.content);
  if (is_golden) return;
  fail(
      "{} lies among other files, and nothing shows that it is a golden; if it is one, use `labrun bless "
      "--review`; "
      "if not, rename the probe, or set \"expected_dir\" or \"expected_name\"",
      name_of(edit.path));
}

void Gate::check_report(const Edit& edit) {
  if (is_there(edit.path)) {
    static const Regex report(R"re(^(?:\{\n  "format": 1,\n  "(?:results|probes|runtimes)": \[)re"
                              R"re(|<\?xml[^>]*>\n<testsuites name="labrun"|\s*$))re");
    std::array<char, 200> start{};
    const auto size = std::ifstream(edit.path).read(start.data(), start.size()).gcount();
    if (report.found_in({start.data(), static_cast<std::size_t>(size)})) return;
    fail("{} is not a report of labrun's, so labrun will not write over it; delete it, or name another file",
         name_of(edit.path));
  }
  if (lab_ == nullptr) return;
  const fs::path real = real_path(edit.path);
  const fs::path probes = real_path(lab_->probes_dir / "").parent_path();
  if (is_inside(real, probes) && !is_helper_name(real.filename().native()) &&
      !runtimes_taking(lab_->runtimes, probes, real.lexically_relative(probes)).empty()) {
    fail("{} would be taken for a probe; name another file", name_of(edit.path));
  }
  if (is_inside(real, real_path(lab_->expected_dir / "").parent_path()) &&
      real.native().ends_with(lab_->golden_suffix()) &&
      !inventory_->is_among_other_files(fs::absolute(edit.path))) {
    fail("{} would be taken for a golden; name another file", name_of(edit.path));
  }
}

void Gate::check(const Edit& edit) {
  take_stock();
  check_claims(edit);
  if (edit.kind == Kind::golden) return check_golden(edit);
  if (edit.kind == Kind::report) return check_report(edit);
  if (edit.kind == Kind::starter && is_there(edit.path)) fail("{} is there already", name_of(edit.path));
  const auto now = read_file_if_present(edit.path, std::numeric_limits<std::size_t>::max());
  if (now == edit.before || now == edit.content) return;
  fail("{} changed while the probes ran, so no file was written; try again", name_of(edit.path));
}

void Gate::commit(const std::vector<Edit>& edits) {
  const HeldSignals held;
  std::vector<StagedFile> staged;
  for (const auto& edit : edits) check(edit);
  for (const auto& edit : edits) {
    const fs::path folder = real_path(edit.path).parent_path();
    if (swept_.insert(folder).second) StagedFile::sweep(folder);
    // Waiting for the disk is slow, and only worth it where a crash could cost an earlier text.
    const bool is_precious = edit.before && edit.kind != Kind::page;
    if (edit.content) {
      staged.emplace_back(edit.path, *edit.content,
                          is_precious ? StagedFile::Durability::synced : StagedFile::Durability::cached);
    }
  }
  auto next = staged.begin();
  for (const auto& edit : edits) edit.content ? (next++)->commit() : remove_file(edit.path);
}

void Gate::apply(const std::vector<Edit>& edits) {
  const Descriptor lock = lab_ != nullptr ? lock_folder(lab_->root) : Descriptor();
  commit(edits);
}

std::vector<Edit> Gate::plan_and_apply(const std::function<std::vector<Edit>()>& plan) {
  const Descriptor lock = lock_folder(lab_->root);
  std::vector<Edit> edits = plan();
  commit(edits);
  return edits;
}

}  // namespace labrun

#include "golden/gate.hpp"

#include <limits>

#include "base/error.hpp"

namespace labrun {

void Gate::check(const Edit& edit) {
  const auto now = read_file_if_present(edit.path, std::numeric_limits<std::size_t>::max());
  if (now == edit.before || now == edit.content) return;
  fail("{} changed while the probes ran, so no file was written; try again",
       lab_ != nullptr ? lab_->relative(edit.path) : edit.path.string());
}

void Gate::apply(const std::vector<Edit>& edits) {
  const Descriptor lock = lab_ != nullptr ? lock_folder(lab_->root) : Descriptor();
  for (const auto& edit : edits) check(edit);
  std::vector<StagedFile> staged;
  for (const auto& edit : edits) {
    if (edit.content) staged.emplace_back(edit.path, *edit.content);
  }
  auto next = staged.begin();
  for (const auto& edit : edits) edit.content ? (next++)->commit() : remove_file(edit.path);
}

}  // namespace labrun

#include "engine/build.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"

namespace labrun {

bool RunningBuild::start(Launcher& launcher, Pool& pool) {
  context_ = launcher.context_for(job_, workspace_);
  try {
    command_ = launcher.build_command_for(job_, workspace_);
  } catch (const Error& error) {
    trouble_ = error.what();
    return false;
  }
  fs::create_directory(job_.build->out.parent_path());
  pool.start(command_, *this);
  return true;
}

bool RunningBuild::receive(std::string_view output) {
  constexpr std::size_t most_kept = mebibyte / 16;
  if (output_.size() < most_kept) output_ += output;
  return true;
}

void RunningBuild::finish(const Outcome& outcome) {
  Build& build = *job_.build;
  if (trouble_.empty()) {
    build.is_made = outcome.succeeded() && !fs::is_empty(build.out.parent_path());
    if (build.is_made) return;
    trouble_ = fmt::format("{} {}\n{}", fs::path(command_.argv.front()).filename().string(),
                           outcome.succeeded() ? "wrote nothing to {out}" : describe(outcome, command_),
                           trim(output_));
  }
  build.failure = {Status::error,
                   as_message("could not be built: " + std::string(trim(trouble_)), std::move(context_))};
}

}  // namespace labrun

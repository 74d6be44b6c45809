#include "engine/shortcuts.hpp"

#include <csignal>
#include <span>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/launch.hpp"
#include "engine/warm_obstacles.hpp"

namespace labrun {
namespace {

using End = Outcome::End;
using GaveUp = Attempt::GaveUp;
using Surrender = Shortcuts::Surrender;

std::optional<std::string> obstacle_to_preloading(const Job& job, const std::string& program) {
  const Settings& settings = job.settings();
  if (settings.env.contains("LD_PRELOAD") || has(settings.pass_env, "LD_PRELOAD")) {
    return "the probe has an LD_PRELOAD of its own";
  }
  if (!clock::can_preload(program.c_str())) return "the program cannot be given a preloaded library";
  return std::nullopt;
}

std::string text_in(std::span<const char> field) {
  return printable({field.data(), ::strnlen(field.data(), field.size())});
}

std::optional<Surrender> surrender_of(const clock::Page& page, const Outcome& outcome) {
  if (const std::string deed = text_in(page.gave_up); !deed.empty()) {
    // A warm start would only sit out the timeout before the plain run does.
    const bool hangs = deed == clock::waits_for_ever || deed == clock::runs_past_timeout;
    return {{hangs ? GaveUp::both : GaveUp::fast_clock, "the probe " + deed}};
  }
  if (outcome.end == End::signalled && outcome.code == SIGSYS) {
    return {{GaveUp::fast_clock, "the probe makes a system call that the clock does not model"}};
  }
  if (page.loaded == 0) return {{GaveUp::fast_clock, "the program did not load the clock library"}};
  if (outcome.end == End::timed_out) return {{GaveUp::both, "the attempt timed out"}};
  return std::nullopt;
}

}  // namespace

std::optional<std::string> fast_clock_obstacle(const Job& job) {
  if (clock_library().empty()) return "labrun cannot find or load its clock library";
  return obstacle_to_preloading(job, arguments_of(job).front());
}

std::optional<std::string> warm_start_obstacle(const Job& job) {
  if (warm_library().empty()) return "labrun cannot find or load its warm-start library";
  const auto argv = arguments_of(job);
  const auto obstacle = obstacle_to_forking(argv, job.script, declared_variables(job, true));
  return obstacle ? obstacle : obstacle_to_preloading(job, argv.front());
}

Spawned Shortcuts::start(const Command& command) {
  std::vector<std::string> clock_variables;
  if (terms_.fast_clock) {
    clock::Page page{};
    page.limit_ns = static_cast<std::int64_t>(command.timeout * 1e9);
    clock_page_.emplace(page);
    clock_variables = {"LD_PRELOAD=" + clock_library(),
                       fmt::format("{}={}", clock::page_variable, name_for_children(clock_page_->file()))};
  }
  if (terms_.warm_start) {
    warm_page_.emplace(warm::Page{});
    parent_ = parents_.parent_for(job_, command, terms_.fast_clock);
    return parents_.fork(parent_, job_, command, warm_page_->file(), clock_variables);
  }
  if (!terms_.fast_clock) return spawn(command);
  Command preloaded = command;
  preloaded.environment.insert(preloaded.environment.end(), clock_variables.begin(), clock_variables.end());
  return spawn(preloaded);
}

std::optional<Surrender> Shortcuts::finish(const Outcome& outcome) {
  const clock::Page clock = clock_page_ ? clock_page_->read() : clock::Page{};
  auto by_clock = clock_page_ ? surrender_of(clock, outcome) : std::nullopt;
  if (!warm_page_) return by_clock;

  const warm::Page page = warm_page_->read();
  const auto give_up = [&](warm::Blame blame, std::string reason) {
    parents_.learn(parent_, job_, blame);
    return Surrender{GaveUp::warm_start, std::move(reason)};
  };
  if (page.blame != warm::Blame::nothing) return give_up(page.blame, text_in(page.reason));
  if (outcome.end == End::not_started || (!page.started && !by_clock)) {
    if (outcome.code == ETIMEDOUT) parents_.abandon(parent_);
    return give_up(warm::Blame::parent, "Python did not get as far as the script");
  }
  if (by_clock || outcome.end == End::timed_out) return by_clock;
  if (page.unchecked) return give_up(warm::Blame::imports, "the probe ends without Python's usual shutdown");
  if (outcome.seconds + static_cast<double>(page.saved_ns + clock.skipped_ns) / 1e9 >
      job_.settings().timeout) {
    return give_up(warm::Blame::probe, "with Python's start, the probe may run past its timeout");
  }
  parents_.learn(parent_, job_, warm::Blame::nothing);
  return std::nullopt;
}

}  // namespace labrun

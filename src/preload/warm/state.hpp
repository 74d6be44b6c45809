// What this process is, and how it reports that it is of no use.
#pragma once

#include <sys/types.h>

#include "protocol.hpp"

namespace labrun::warm {

struct State {
  const char* placeholder = nullptr;  // the script that the first parent was given, which does not exist
  char* mark = nullptr;               // the value of `mark_variable`
  bool has_script_folder = false;     // sys.path starts with it, as it does unless -P or -I is given
  bool preparing = true;              // Python is starting, or importing ahead
  bool must_be_silent = false;        // the garbage collector is at work, at a moment of the parent's making
  pid_t attempt = 0;                  // in an attempt and in its forks: the attempt's process
  Page inherited{};                   // what a parent hands to each of its attempts
  Page* page = &inherited;
};

inline State state;

inline constexpr const char* printed_early = "something is printed before the script";

// Records the first reason. An attempt carries on, so that it cleans up after itself, and a parent stays to
// give the reason to each attempt.
inline void discard(Blame blame, std::string_view reason) {
  Page& page = *state.page;
  if (page.blame != Blame::nothing) return;
  page.blame = blame;
  std::copy_n(reason.begin(), std::min(reason.size(), sizeof page.reason - 1), page.reason);
}

inline bool is_discarded() {
  return state.page->blame != Blame::nothing;
}

}  // namespace labrun::warm

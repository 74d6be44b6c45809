#pragma once

#include <array>
#include <string>
#include <string_view>

namespace labrun {

// `error` comes first, so that a status which nobody set is no pass.
enum class Status { error, pass, fail, no_golden, timeout, xfail, skip, missing };

// As in reports: `no_golden` is "new".
constexpr std::string_view name_of(Status status) {
  constexpr std::array names = {"error", "pass", "fail", "new", "timeout", "xfail", "skip", "missing"};
  return names[static_cast<std::size_t>(status)];
}

// A failure that `bless` can accept: the probe ran well, and its text is not the golden.
constexpr bool is_mismatch(Status status) {
  return status == Status::fail || status == Status::no_golden;
}

constexpr bool is_failure(Status status) {
  return is_mismatch(status) || status == Status::error || status == Status::timeout;
}

// A status with its reason, for a job that has no output to judge.
struct Foregone {
  Status status;
  std::string message;
};

}  // namespace labrun

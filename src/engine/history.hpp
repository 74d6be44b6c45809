#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/result.hpp"

namespace labrun {

// How each job of a lab last went. It orders jobs and serves `--failed`; it never decides a result.
class History {
 public:
  // That of the jobs' lab. One that is absent, damaged or read-only is empty.
  explicit History(const std::vector<Job>& jobs);
  History(const History&) = delete;
  History& operator=(const History&) = delete;
  ~History() { save(); }

  std::optional<double> seconds(const Job& job) const;
  bool is_proven(const Job& job) const;
  bool has_ever_passed(const Job& job) const;

  // Takes back, on disk and at once, what is known of these jobs, so that one which never ends is not proven.
  void begin(const std::vector<Job>& jobs);
  void note(const Result& result);

 private:
  struct Entry {
    unsigned milliseconds = 0;
    bool is_proven = false;
    bool has_ever_passed = false;
  };
  using Entries = std::unordered_map<std::string, Entry>;  // by <id>@<runtime>

  Entries read() const;
  Entry entry_of(const Job& job) const;

  // Adds to what is on disk now, since another labrun may have written in the meantime.
  void save() noexcept;

  const Lab* lab_;
  fs::path file_;
  Entries entries_;
  Entries unsaved_;
};

}  // namespace labrun

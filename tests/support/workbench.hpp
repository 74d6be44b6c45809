// Short ways to write the probes and runtimes that most tests need, and to see what became of them.
#pragma once

#include <fmt/format.h>

#include <chrono>

#include "base/strings.hpp"
#include "support/sandbox.hpp"

namespace labrun {

using Json = nlohmann::json;
using Files = std::map<std::string, std::string>;
using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

class Workbench : public Sandbox {
 protected:
  // Each shell probe starts by counting its run, and has the count in $RUN. Its ~ is `home()`.
  void probe(const std::string& id, const std::string& script) const;
  void probe_printing(const std::string& id, std::string_view bytes) const;
  std::size_t runs_of(const std::string& id) const;

  // A lab.json with these runtimes, and `more` as its further members. Each runs shell probes, which have its
  // name in $WHO. The one called "absent" is not installed.
  void declare_shells(const Arguments& names, const std::string& more = "") const;

  // The system's Python, claiming to be this release. Probes have the release in $RELEASE.
  static std::string python_posing_as(std::string_view release);
  void install_program(const std::string& name, std::string_view content) const;

  // Writing takes a small part of a command, so the point of the SIGKILL is counted in events of the folder.
  void kill_after(const Arguments& command, const fs::path& folder, unsigned events,
                  std::chrono::microseconds delay) const;

  // From --json, in plan order. The statuses are joined by spaces: "pass fail".
  Json results(Arguments arguments = {"check"}) const;
  std::string statuses(Arguments arguments = {"check"}) const;

  // The files of expected/, by their names in it.
  Files goldens() const;

  fs::path home() const { return outside.path() / "home"; }
};

// One field of each entry, joined by spaces.
std::string each(const Json& entries, const std::string& field);

std::size_t occurrences(std::string_view text, std::string_view piece);

// bless refuses durations while the machine is busy, so tests of durations write their goldens themselves.
inline std::string row_taking(std::string_view seconds) {
  return fmt::format("clean-up  {} s\n", seconds);
}

}  // namespace labrun

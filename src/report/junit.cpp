#include "report/junit.hpp"

#include <fmt/format.h>

#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/results_view.hpp"

namespace labrun {
namespace {

pugi::xml_node add_suite(pugi::xml_node parent, const char* element, const std::string& name) {
  auto suite = parent.append_child(element);
  suite.append_attribute("name") = name.c_str();
  for (const char* counter : {"tests", "failures", "errors", "skipped", "time"})
    suite.append_attribute(counter) = 0;
  return suite;
}

void set_seconds(pugi::xml_attribute time, double seconds) {
  time = fmt::format("{:.3f}", seconds).c_str();
}

// In the suite and in the whole.
void count(pugi::xml_node suite, const char* counter, double seconds) {
  for (const auto& total : {suite.parent(), suite}) {
    total.attribute("tests") = total.attribute("tests").as_int() + 1;
    if (counter != nullptr) total.attribute(counter) = total.attribute(counter).as_int() + 1;
    set_seconds(total.attribute("time"), total.attribute("time").as_double() + seconds);
  }
}

// The element that tells of it, and the attribute that counts it. Null for a pass.
std::pair<const char*, const char*> junit_kind(Status status, bool missing_is_error) {
  if (status == Status::pass) return {};
  if (is_mismatch(status)) return {"failure", "failures"};
  if (is_failure(status) || (status == Status::missing && missing_is_error)) return {"error", "errors"};
  return {"skipped", "skipped"};
}

}  // namespace

std::string results_junit(const std::vector<Result>& results, const Coverage& coverage) {
  pugi::xml_document document;
  const auto root = add_suite(document, "testsuites", "labrun");
  std::map<const Runtime*, pugi::xml_node> suites;
  for (const auto& result : results) {
    const Job& job = *result.job;
    auto& suite = suites[job.runtime];
    if (!suite) suite = add_suite(root, "testsuite", job.runtime->name);
    auto test = suite.append_child("testcase");
    test.append_attribute("name") = job.probe->id.c_str();
    test.append_attribute("classname") = job.runtime->name.c_str();
    test.append_attribute("file") = printable(job.lab->relative(job.lab->path_of(*job.probe))).c_str();
    set_seconds(test.append_attribute("time"), result.seconds);

    const auto [element, counter] = junit_kind(result.status, !coverage.needs_every_runtime.empty());
    const bool stands_in =
        job.found->state == Found::State::stand_in && !job.foregone && result.cause.empty();
    const std::string details =
        printable(result_details(result) + (stands_in ? job.found->problem + "\n" : ""));
    if (element != nullptr) {
      std::string_view message = result.message;
      auto node = test.append_child(element);
      node.append_attribute("type") = std::string(name_of(result.status)).c_str();
      node.append_attribute("message") = printable(take_until(message, '\n')).c_str();
      node.text() = details.c_str();
    } else if (!details.empty()) {
      test.append_child("system-out").text() = details.c_str();
    }
    count(suite, counter, result.seconds);
  }
  // Readers of JUnit want a suite even where there was nothing to do.
  if (results.empty() || !coverage.gaps.empty()) {
    auto suite = add_suite(root, "testsuite", "lab");
    for (const auto& gap : coverage.gaps) {
      auto test = suite.append_child("testcase");
      test.append_attribute("name") = printable(gap).c_str();
      test.append_attribute("classname") = "lab";
      test.append_child("error").append_attribute("message") = printable(gap).c_str();
      count(suite, "errors", 0);
    }
  }
  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

}  // namespace labrun

// The one way by which labrun changes a file of the user's.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "golden/inventory.hpp"
#include "lab/lab.hpp"

namespace labrun {

// A change to one file, planned and not yet made.
struct Edit {
  enum class Kind { golden, article, page, report, settings, starter };

  Kind kind;
  fs::path path;
  std::optional<std::string> content;  // nothing removes the file

  // What the plan rests on; nothing if there was no file. Whoever plans an article, a page or the settings
  // gives the bytes, and so vouches that the file is labrun's to change.
  std::optional<std::string> before;

  // Of a golden: a job has passed against the file, or the user has seen the change and said yes.
  bool is_vouched_for = false;
};

// Knows what each file of a lab is for, under whatever name or link it is reached.
class Gate {
 public:
  // Where there is no lab.
  Gate() = default;
  explicit Gate(const Lab& lab) : lab_(&lab) {}

  // Throws, naming the file and the cause, if the edit would reach a file that is not labrun's to change.
  void check(const Edit& edit);

  // Checks all, writes all beside their files, and only then moves each into place, in order, so a refusal
  // or a full disk changes nothing. A signal waits until it is done.
  void apply(const std::vector<Edit>& edits);

  // The same, with no other labrun writing between the planning and the change. Returns the edits.
  std::vector<Edit> plan_and_apply(const std::function<std::vector<Edit>()>& plan);

 private:
  struct Claim {
    std::optional<Edit::Kind> kind;  // the one kind of edit that may reach it
    std::string path;                // by which the lab knows it
    std::string_view role;
  };

  void take_stock();
  fs::path real_path(const fs::path& path, bool follow_link = true);
  void check_claims(const Edit& edit);
  void check_golden(const Edit& edit);
  void check_report(const Edit& edit);
  void commit(const std::vector<Edit>& edits);
  std::string name_of(const fs::path& path) const;

  const Lab* lab_ = nullptr;
  std::optional<Inventory> inventory_;
  std::unordered_multimap<std::string, Claim> claims_;  // by real path
  std::unordered_map<std::string, fs::path> real_folders_;
  std::set<fs::path> swept_;
};

}  // namespace labrun

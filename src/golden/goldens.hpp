// Reading goldens: expected/<id>.txt, and expected/<id>@<runtime>.txt where one runtime differs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// With no runtime, the shared golden.
fs::path golden_path(const Lab& lab, const Probe& probe, const Runtime* runtime = nullptr);

// A golden file's bytes as the normal form that they stand for, whatever an editor or git did to its BOM,
// line ends and last newlines.
std::string golden_text(std::string bytes, std::string_view file_name);

// In normal form. Nothing if there is no such file; throws if there is one that cannot be read.
std::optional<std::string> read_golden(const Lab& lab, const Probe& probe, const Runtime* runtime = nullptr);

// What a runtime is expected to print: its own golden, else the shared one.
struct Expectation {
  std::string file;  // relative to the lab
  std::optional<std::string> text;
};
Expectation read_expectation(const Lab& lab, const Probe& probe, const Runtime& runtime);

// Whether there is one, without reading it.
bool has_expectation(const Lab& lab, const Probe& probe, const Runtime& runtime);

}  // namespace labrun

// The golden store: expected/<id>.txt, and expected/<id>@<runtime>.txt where one runtime differs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// With no runtime, the shared golden.
fs::path golden_path(const Lab& lab, const Probe& probe, const Runtime* runtime = nullptr);

// In normal form. Nothing if there is no such file; throws if there is one that cannot be read.
std::optional<std::string> read_golden(const Lab& lab, const Probe& probe, const Runtime* runtime = nullptr);

// What a runtime is expected to print: its own golden, else the shared one.
struct Expectation {
  std::string file;  // relative to the lab
  std::optional<std::string> text;
};
Expectation read_expectation(const Lab& lab, const Probe& probe, const Runtime& runtime);

struct GoldenFile {
  std::string file;  // relative to the folder of goldens
  std::string id;
  std::optional<std::string> runtime;
};
std::vector<GoldenFile> list_goldens(const Lab& lab);

struct StaleGolden {
  std::string file;  // relative to the lab
  std::string id;
  std::string reason;
};

// Goldens whose probe is gone or whose runtime is not declared. That of an excluded file is not stale.
std::vector<StaleGolden> stale_goldens(const Lab& lab);

}  // namespace labrun

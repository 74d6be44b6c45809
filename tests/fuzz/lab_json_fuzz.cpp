// Any lab.json either loads or is refused with an Error, and never leads a golden out of its folder.
#include <cstdint>
#include <fstream>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "fuzz/require.hpp"
#include "golden/goldens.hpp"
#include "golden/inventory.hpp"
#include "lab/lab.hpp"

namespace labrun {
namespace {

struct SmallLab : TemporaryFolder {
  SmallLab() {
    for (const char* file :
         {"probes/a.py", "probes/05_b.py", "probes/trio/c.py", "probes/d.sh", "probes/e.js",
          "probes/asio/f.cpp", "expected/a.txt", "expected/a@3.11.txt", "expected/g+x.txt"}) {
      replace_file(path() / file, "");
    }
  }
};

// Such a lab is sound, but loading it would walk the machine's own folders.
bool looks_outside(const JsonNode& settings) {
  return std::ranges::any_of(std::array{"probes_dir", "expected_dir"}, [&](const char* key) {
    const JsonNode* folder = settings.find(key);
    return folder != nullptr && (folder->string().starts_with('/') || contains(folder->string(), ".."));
  });
}

void examine(const std::string& text) {
  static const SmallLab folder;
  try {
    if (looks_outside(JsonNode::parse(text, "lab.json"))) return;
    std::ofstream(folder.path() / "lab.json", std::ios::binary) << text;
    const Lab lab = load_lab(folder.path());
    for (const auto& probe : lab.probes) {
      require(has(probe.runtimes, probe.primary), "a probe's primary is one of its runtimes");
      for (const auto* runtime : probe.runtimes) {
        require(is_inside(golden_path(lab, probe, runtime).lexically_normal(), lab.expected_dir),
                "a golden lies in the folder of goldens");
      }
      normalise("took 0.251 seconds at 0x7f3a9c012e50\né cancelled\n", probe.settings->rules);
    }
    stale_goldens(lab);
  } catch (const Error& error) {
    require(*error.what() != '\0', "a refusal says why");
  }
}

}  // namespace
}  // namespace labrun

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  labrun::examine({data, data + size});
  return 0;
}

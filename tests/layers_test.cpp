#include "support/workbench.hpp"

namespace labrun {
namespace {

using Layers = Workbench;

TEST_F(Layers, AnIncludeThatBreaksThemFailsWithItsPlace) {
  const std::string check = shell_quote(LABRUN_SOURCE_DIR "/scripts/check-layers") + " .";
  write("engine/fine.cpp", "#include <vector>\n#include \"lab/lab.hpp\"\n");
  EXPECT_THAT(shell(check), Exits(0, ""));
  for (const auto& [file, include] : Files{{"normal/a.cpp", "\"process/pool.hpp\""},
                                           {"base/a.cpp", "<compare/diff.hpp>"},
                                           {"lab/a.cpp", "\"../cli/console.hpp\""},
                                           {"article/a.cpp", "<fstream>"},
                                           {"preload/a.cpp", "\"base/files.hpp\""},
                                           {"engine/a.cpp", "<boost/asio.hpp>"},
                                           {"process/a.hpp", "<boost/asio.hpp>"},
                                           {"report/a.hpp", "<nlohmann/json.hpp>"},
                                           {"misc/a.cpp", "<vector>"}}) {
    write(file, "\n#include " + include + "\n");
    EXPECT_THAT(shell(check), Exits(1, file + ":2: "));
    fs::remove(root / file);
  }
}

}  // namespace
}  // namespace labrun

// A lab with a little of everything that the site shows.
#pragma once

#include "support/records.hpp"

namespace labrun {

class SiteLab : public RecordLab {
 protected:
  SiteLab() {
    declare();
    write("probes/_words.sh", "# What the probes say.\ncut='is cut short'\n");
    write("probes/cancel.sh", R"(# A second cancel cuts clean-up.
. "$(dirname "$0")/_words.sh"
echo '== 1. One cancel'
for n in $(seq 60); do echo "step $n  fine"; done
echo '== 2. A second cancel()'
echo "the await in clean-up  $cut"
echo "what is raised afterwards  CancelledError, BaseExceptionGroup, on_$WHO"
[ "$WHO" != two ] || echo 'only on two  yes'
)" + std::string(80, '\n') + "true\n");
    write("probes/other/cancel.sh",
          "echo '== 1. A second cancel()'; echo 'the await in clean-up  completes'\n");
    write("probes/crash.sh", "[ $WHO != two ] || { echo 'TypeError: no such thing'; exit 1; }\necho fine\n");
    // In these two, everything that a page shows tries to be markup.
    write("probes/odd/x #1.sh",
          "# Shows <script>summary</script>.\n"
          "echo '<script>document.title = 6 * 7</script>'; echo \"who  <b>$WHO\"; echo 'at 0x7f3a9c012e50'\n"
          "echo '== \"><img src=x onerror=alert(1)>'\n");
    write("records/a.md",
          "---\ntitle: A <i>title\n---\n<script>document.title = 6 * 7</script>\n\n## Пункт 1\n\n"
          "[run](javascript:alert(1)) <img src=x onerror=alert(1)> [here](a.md#пункт-1) [lost](gone.md)\n"
          "![a dot](dot.svg) ![far](https://example.invalid/a.png)\n\n" +
              block("output odd") + "\n| h |\n|---|\n| " + in_line("value odd who") + " [lost](gone.md) |\n");
    write("records/b.md",
          "# Cancels\n\n<details><summary>More</summary>\n\nfirst<br>second\n\n</details>\n\n" +
              block("output cancel section=2") + "\n" + block("matrix cancel"));
    write("records/dot.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>)");
    EXPECT_THAT(labrun({"bless"}), Exits(0, ""));
  }

  void declare(const std::string& more = "") const {
    declare_shells({"one", "two", "three"}, R"("probes": {"crash": {"exit": [0, 1]}})" + more);
  }

  Finished site() const { return labrun({"site", "out"}); }
};

}  // namespace labrun

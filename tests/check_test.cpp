#include "support/sandbox.hpp"

namespace labrun {
namespace {

using Check = Sandbox;

TEST_F(Check, WrongGoldenFailsWithADiffAndChangesNoFile) {
  write("probes/a.sh", "echo '== 1. Clean-up'; echo 'takes   0.30 s'\n");
  write("expected/a.txt", "== 1. Clean-up\ntakes   0.25 s\n");
  const auto before = snapshot();
  const auto run = labrun({});
  EXPECT_THAT(run, Exits(1, "expected/a.txt, in \"== 1. Clean-up\""));
  EXPECT_THAT(run.out, HasSubstr("- takes   0.25 s\n    + takes   0.30 s\n"));
  EXPECT_EQ(snapshot(), before);
}

}  // namespace
}  // namespace labrun

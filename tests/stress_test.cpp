#include "support/workbench.hpp"

namespace labrun {
namespace {

struct Cause {
  std::string name;
  std::string script;
  std::string setting;
};

void PrintTo(const Cause& cause, std::ostream* stream) {
  *stream << cause.name;
}

class StressCause : public Workbench, public testing::WithParamInterface<Cause> {};

TEST_P(StressCause, IsCaughtAndTheSuggestionSettlesIt) {
  write("probes/a.py", "print('a claim: 1')\n" + GetParam().script + "\nprint('another claim: 2')\n");
  const auto run = labrun({"stress", "a", "-n", "10"});
  ASSERT_THAT(run, Exits(1, "to settle it, put"));
  EXPECT_THAT(run.out, ContainsRegex("line [0-9]+\n +[0-9]+ × "));
  std::string_view rest = std::string_view(run.out).substr(run.out.find("\"a\": {"));
  const std::string suggestion(take_until(rest, '\n'));
  EXPECT_THAT(suggestion, HasSubstr(GetParam().setting));

  write("lab.json", "{\"probes\": {" + suggestion + "}}");
  ASSERT_THAT(labrun({"bless"}), Exits(0, "1 golden written")) << suggestion;
  EXPECT_EQ(statuses(), "pass");
  EXPECT_THAT(read("expected/a.txt"),
              AllOf(StartsWith("a claim: 1\n"), testing::EndsWith("another claim: 2\n")));
}

const std::string cancelled_siblings = R"(import asyncio
async def sibling(name):
    try:
        await asyncio.Event().wait()
    finally:
        print("sibling", name, "cancelled")
async def main():
    async with asyncio.TaskGroup() as group:
        for name in range(8):
            group.create_task(sibling(name))
        await asyncio.sleep(0)
        raise ValueError
try:
    asyncio.run(main())
except* ValueError:
    pass)";

INSTANTIATE_TEST_SUITE_P(
    Each, StressCause,
    testing::Values(
        Cause{"SiblingOrder", cancelled_siblings, "unordered"},
        Cause{"SetOrder", "for fruit in {'apple', 'fig', 'pear', 'plum', 'lime'}: print(fruit)", "unordered"},
        Cause{"SetOnOneLine", "print('seen', {'apple', 'fig', 'pear', 'plum', 'lime'})", "sets"},
        Cause{"Pid", "import os; print('pid', os.getpid())", "\"pid\": true"},
        Cause{"Timestamp", "import time; print('started', time.ctime())", "\"timestamp\": true"},
        Cause{"ClockReading", "import time; print('now', time.monotonic())", "replace"},
        Cause{"TemporaryName", "import tempfile; print('in', tempfile.mkdtemp(dir='.'))", "replace"}));

using Stress = Workbench;

TEST_F(Stress, StaysQuietOnStableOutputAndWritesNothing) {
  probe("a", "echo \"at 0x7f3a9c0$((10000 + $$ % 999)) Task-$$\"");
  const auto before = snapshot();
  EXPECT_THAT(labrun({"stress", "a", "-n", "7"}), Exits(0, "1 stable, 0 not"));
  EXPECT_EQ(runs_of("a"), 7);
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Stress, CountsTheRunsAndAdmitsWhatNoSettingSettles) {
  probe("a", "echo always; [ $PYTHONHASHSEED != 3 ] || echo rarely");
  probe("b", "[ $PYTHONHASHSEED != 3 ]");
  const auto run = labrun({"stress", "-n", "8"});
  for (const char* text : {"1 × rarely", "no setting settles", "1 of 8 runs went wrong"}) {
    EXPECT_THAT(run, Exits(1, text));
  }
}

}  // namespace
}  // namespace labrun

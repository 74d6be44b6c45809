#include "normal/normaliser.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

using namespace std::string_literals;
using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string normal_form(std::string_view bytes, const Rules& rules = {}, std::string_view last_mark = "") {
  Normaliser normaliser(rules, {.paths = {{"/home/me/lab", "<lab>"},
                                          {"/tmp/run-1", "<tmp>"},
                                          {"/usr/lib/python3.13", "<stdlib>"},
                                          {"/usr/lib/python3.13/site-packages", "<site>"}}});
  normaliser.feed(bytes);
  return normaliser.finish(last_mark).text;
}

// Also shows that this mask is the one at work, and that it is on by default or not, as said.
void expect_mask(std::string_view name, bool by_default, const Pairs& changed, const Arguments& kept) {
  const Rules on{default_masks() | mask_named(name)};
  const Rules off{default_masks() & ~mask_named(name)};
  for (const auto& [line, masked] : changed) {
    EXPECT_EQ(normal_form(line + "\n", on), masked + "\n");
    EXPECT_NE(normal_form(line + "\n", off), masked + "\n");
    EXPECT_EQ(normal_form(line + "\n") == masked + "\n", by_default) << line;
  }
  for (const auto& line : kept) EXPECT_EQ(normal_form(line + "\n", on), line + "\n");
}

TEST(NormalForm, ShowsHowTheOutputEnds) {
  for (const auto& [bytes, text] : Pairs{{"", ""},
                                         {"a\n", "a\n"},
                                         {"a", "a\n<no newline>\n"},
                                         {"\n", "<blank line>\n"},
                                         {"a\n\n", "a\n<blank line>\n"},
                                         {"a\n\n\n", "a\n\n<blank line>\n"},
                                         {"\na\n", "\na\n"},
                                         {"a \n", "a \n"}}) {
    EXPECT_EQ(normal_form(bytes), text);
  }
  EXPECT_EQ(normal_form("a", {}, "<exit 3>"), "a\n<no newline>\n<exit 3>\n");
  EXPECT_EQ(normal_form("", {}, "<exit 255>"), "<exit 255>\n");
}

TEST(NormalForm, EscapesWhatIsNotPlainText) {
  for (const auto& [bytes, text] : Pairs{{"a\r", "a<0x0d>"},
                                         {"\0\x7f"s, "<0x00><0x7f>"},
                                         {"\x1b[31mred", "<0x1b>[31mred"},
                                         {"\xef\xbb\xbfx", "<0xef><0xbb><0xbf>x"},
                                         {"\xff \xd0", "<0xff> <0xd0>"},
                                         {"\xc0\xaf", "<0xc0><0xaf>"},
                                         {"\xed\xa0\x80", "<0xed><0xa0><0x80>"},
                                         {"\xc2\x9b", "<0xc2><0x9b>"},
                                         {"\tотмена 取消 🙂", "\tотмена 取消 🙂"}}) {
    EXPECT_EQ(normal_form(bytes + "\n"), text + "\n");
  }
}

TEST(NormalForm, CannotBeImitatedByAProbe) {
  for (const std::string form : {"no newline>", "blank line>", "exit 3>", "0x1b>", "0x3c>"}) {
    EXPECT_EQ(normal_form("a\n<" + form + "\n"), "a\n<0x3c>" + form + "\n");
  }
  EXPECT_EQ(normal_form("<b> a < b <exit>\n"), "<b> a < b <exit>\n");
}

TEST(NormalForm, LeavesClaimsAlone) {
  for (const std::string line : {"a\\[b", "0xFF", "timeout=0.5", "3.13.7", "pi 3.14159", "took 1.125 steps",
                                 "limit 0.300 s", "<...>"}) {
    EXPECT_EQ(normal_form(line + "\n"), line + "\n");
  }
}

TEST(NormalForm, ReplacesBeforeItMasks) {
  const Rules rules{default_masks(), {{Regex(R"(Task-1\b)"), "main"}, {Regex(R"(^(\w+)=\d+$)"), R"(\1=?)"}}};
  EXPECT_EQ(normal_form("Task-1 Task-12\nport=81\nx port=81\n", rules), "main Task-<n>\nport=?\nx port=81\n");
}

TEST(NormalForm, SortsEachRunOfUnorderedLinesByItself) {
  const Rules rules{default_masks(), {}, {Regex("cancelled$")}};
  EXPECT_EQ(normal_form("z\nd cancelled\nc cancelled\ny\nb cancelled\na cancelled", rules),
            "z\nc cancelled\nd cancelled\ny\na cancelled\nb cancelled\n<no newline>\n");
}

TEST(NormalForm, MasksOneLongLineFullOfMatches) {
  // Were the work quadratic in the line, this would pass the time limit of a test.
  const std::string piece = "/home/me/lab/a.py:1 at 0x7f3a9c012e50 took 0.251 s Task-1 <exit 1> ";
  std::string line;
  for (int i = 0; i < 150'000; ++i) line += piece;
  const std::string masked = "<lab>/a.py:<line> at <addr> took <N> s Task-<n> <0x3c>exit 1> ";
  EXPECT_EQ(occurrences(normal_form(line), masked), 150'000);
}

TEST(Masks, Address) {
  expect_mask("address", true,
              {{"<object at 0x7f3a9c012e50>", "<object at <addr>>"},
               {"<function f at 0x5461140>", "<function f at <addr>>"},
               {"pointer 0x55d0c0ffee10, 0x7ffc12345678", "pointer <addr>, <addr>"},
               {"<Task cb=[<Wake...x7fc2b0d1dfd0>()]>", "<Task cb=[<Wake...<addr>>()]>"}},
              {"mask 0xFF", "magic 0xDEADBEEF", "magic 0xdeadbeef", "at 0x10", "all 0xffffffffffff",
               "partition starts at 0x100000", "<Segment at 0x8000000>", "entry at 0x401136"});
}

TEST(Masks, Pointer) {
  expect_mask("pointer", false,
              {{"#<Object:0x00007f3a9c012e50>", "#<Object:<addr>>"},
               {"main.f(0xc000012345, 0xc20a20ca0a0, 0x5ed3186000)", "main.f(<addr>, <addr>, <addr>)"}},
              {"magic 0xdeadbeef", "limit 0x100000000", "mask 0x7fffffffff"});
}

TEST(Masks, Internals) {
  expect_mask("internals", false,
              {{"(node:4711) Warning: careful", "(node:<pid>) Warning: careful"},
               {"thread 'main' (4711) panicked at a.rs", "thread 'main' (<pid>) panicked at a.rs"}},
              {"thread 'main' (2) has work", "tree (node:3) is a leaf"});
}

TEST(Masks, Timing) {
  expect_mask("timing", true,
              {{"took 0.251 seconds", "took <N> seconds"},
               {"elapsed: 12.3 ms", "elapsed: <N> ms"},
               {"<TimerHandle when=8123.40412 f()>", "<TimerHandle when=<N> f()>"},
               {"Finished in 1.234s", "Finished in <N>s"},
               {"took 1.5 us, took 2.5 µs, took 3.5 ns", "took <N> us, took <N> µs, took <N> ns"},
               {"шаг занял 0.251 с", "шаг занял <N> с"},
               {"заняло 12,5 мс", "заняло <N> мс"},
               {"slept 0.30012 sec", "slept <N> sec"},
               {"limit 0.300 s, took 0.301 s", "limit 0.300 s, took <N> s"}},
              {"0.30 s", "took 0.30 s", "sleeping 0.025 s", "50 ms", "took 50 ms", "mistook 0.251 s",
               "занял 0.251 места", "third retry after 0.30000000000000004 s",
               "a third is 0.3333333333333333 s", "next delay 0.71234 s"});
}

TEST(Masks, Task) {
  expect_mask("task", true,
              {{"name='Task-12' Task-3", "name='Task-<n>' Task-<n2>"},
               {"Task-9 Task-4 Task-9", "Task-<n> Task-<n2> Task-<n>"}},
              {"SubTask-1", "Task-a"});
}

TEST(Masks, Path) {
  expect_mask("path", true,
              {{"in /home/me/lab.", "in <lab>."},
               {"'/tmp/run-1/out'", "'<tmp>/out'"},
               {"/usr/lib/python3.13/os.py", "<stdlib>/os.py"},
               {"file:///home/me/lab/a.js", "file://<lab>/a.js"},
               {R"("\/home\/me\/lab\/a")", R"("<lab>\/a")"},
               {"/usr/lib/python3.13/site-packages/trio", "<site>/trio"}},
              {"/home/me/lab2/a", "/mnt/home/me/lab/a", "/home/me/lab.old", "/tmp/run-12"});
}

TEST(Masks, Line) {
  expect_mask("line", true,
              {{R"(File "/home/me/lab/a b.py", line 12, in f)", R"(File "<lab>/a b.py", line <line>, in f)"},
               {"at /usr/lib/python3.13/os.py:248>", "at <stdlib>/os.py:<line>>"},
               {"/home/me/lab/a.sh: 3: x: not found", "<lab>/a.sh: <line>: x: not found"}},
              {R"(File "other.py", line 12)", "tasks.py:248"});
}

TEST(Masks, LineLeavesACountAlone) {
  EXPECT_EQ(normal_form("/tmp/run-1/web.log:3\n/home/me/lab/a.py:3\n"), "<tmp>/web.log:3\n<lab>/a.py:3\n");
}

TEST(Masks, Version) {
  expect_mask("version", true,
              {{"Python 3.13.7", "Python <version>"}, {"Python 3.15.0rc1", "Python <version>"}},
              {"since Python 3.11.3", "Python 3.11.3 changed this", "Python 3.11"});
}

TEST(Masks, Duration) {
  expect_mask("duration", false, {{"0.30 s, 50 ms, 2 секунды", "<N> s, <N> ms, <N> секунды"}},
              {"3 steps", "utf8 s", "timeout=0.5"});
}

TEST(Masks, Timestamp) {
  expect_mask("timestamp", false,
              {{"at 2024-05-06T07:08:09.123Z", "at <timestamp>"},
               {"2024-05-06 07:08:09,123 INFO", "<timestamp> INFO"},
               {"[07:08:09]", "[<timestamp>]"},
               {"Mon May  6 07:08:09 UTC 2024", "<timestamp>"}},
              {"3.13.7", "ratio 1:2"});
}

TEST(Masks, Pid) {
  expect_mask("pid", false, {{"pid=4711", "pid=<pid>"}, {"child PID: 7", "child PID: <pid>"}},
              {"rapid 7", "4711"});
}

TEST(Masks, Ansi) {
  expect_mask("ansi", false, {{"\x1b[1;31mred\x1b[0m", "red"}}, {"[31m"});
}

TEST(Masks, Traceback) {
  expect_mask("traceback", false,
              {{"Traceback (most recent call last):\n  File \"a.py\", line 1, in f\n    g()\n"
                "  File \"a.py\", line 2, in g\n    raise E\nE: why",
                "Traceback (most recent call last):\n  <frames>\nE: why"}},
              {"  indented\n    more"});
  EXPECT_EQ(normal_form("  File \"a.py\", line 1, in f\n    g()\n  clean-up  completes\n",
                        {mask_named("traceback")}),
            "  <frames>\n  clean-up  completes\n");
}

}  // namespace
}  // namespace labrun

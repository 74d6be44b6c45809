// What `command=yes` and `sample=yes` show a reader.
#include "support/records.hpp"

namespace labrun {
namespace {

using RecordForReaders = RecordLab;

TEST_F(RecordForReaders, ACommandIsWhatAReaderWouldType) {
  write("lab.json",
        R"({"probes": {"deep/b c": {"args": ["-n", "two words", "{lab}/in.txt"], "stdin": "in.txt"}}})");
  write("in.txt", "");
  write("probes/deep/b c.py", "print(1)\n");
  write("probes/d.sh", "#!/usr/bin/env bash\necho 1\n");
  write_program("probes/e", "#!/bin/sh\necho 1\n");
  ASSERT_THAT(labrun({"bless"}), Exits(0, ""));
  const Files commands = {
      {"'deep/b c'", "python3 'b c.py' -n 'two words' ./in.txt < in.txt"}, {"d", "bash d.sh"}, {"e", "./e"}};
  for (const auto& [id, command] : commands)
    EXPECT_THAT(recorded(block("output " + id + " command=yes")), HasSubstr("\n$ " + command + "\n1\n```\n"));
}

class RecordSample : public RecordLab {
 protected:
  RecordSample() {
    write("lab.json", R"({"probes": {"deep/b": {"exit": 1, "pass_env": ["API_TOKEN"]}}})");
    environment["API_TOKEN"] = "hunter2hunter2";
    write("probes/deep/b.py", script);
    EXPECT_THAT(labrun({"bless"}), Exits(0, ""));
  }

  const std::string script = R"(import json, os, random
print(f"<Job at 0x7f{random.randrange(1 << 36):09x}1>", os.environ["API_TOKEN"])
print(os.path.expanduser("~/x"), os.path.abspath("y"), os.getcwd())
json.loads("")
)";
  const std::string article = block("output deep/b sample=yes command=yes");
};

TEST_F(RecordSample, ItShowsARealRunWithRelativePathsAndNothingPrivate) {
  EXPECT_THAT(
      recorded(article),
      AllOf(ContainsRegex("\\$ python3 b.py\n<Job at 0x7f[0-9a-f]{10}> <secret API_TOKEN>\n~/x y \\.\n"),
            HasSubstr("File \"b.py\", line 4,"), ContainsRegex("File \"json/decoder.py\", line [0-9]+,"),
            HasSubstr("<exit 1>\n"), Not(HasSubstr(outside.path().native()))));
}

TEST_F(RecordSample, ItStaysWhileItNormalisesToTheGolden) {
  const std::string first = recorded(article);
  write("probes/deep/b.py", "\n\n" + script);
  EXPECT_EQ(recorded(first), first);

  for (const std::string& stale :
       {replace_all(first, "<Job", "<Task"), replace_all(first, "python3", "python2"),
        replace_all(recorded(block("output deep/b")), "deep/b -->", "deep/b sample=yes -->")}) {
    write("records/a.md", stale);
    EXPECT_THAT(labrun({"record", "--check"}), Exits(1, "OUTDATED")) << stale;
  }
  const std::string masked =
      replace_all(recorded(block("output deep/b grep=Job")), "Job -->", "Job sample=yes -->");
  EXPECT_THAT(recorded(masked), HasSubstr("<Job at 0x7f"));
}

TEST_F(RecordForReaders, ASampleIsTimedByTheRealClockAndEachJobStillRunsOnce) {
  write("lab.json", R"({"defaults": {"clock": "fast"}})");
  probe("b", "echo \"${LD_PRELOAD:-real}\" >" + shell_quote((root / "clock").native()) + "; echo 1");
  write("expected/b.txt", "1\n");
  write("records/a.md", block("output b") + block("output b sample=yes") + block("output a"));
  EXPECT_THAT(labrun({"record"}), Exits(0, "3 regions from 2 runs"));
  EXPECT_EQ(runs_of("b"), 1);
  EXPECT_EQ(read("clock"), "real\n");
}

}  // namespace
}  // namespace labrun

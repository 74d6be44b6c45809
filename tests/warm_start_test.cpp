// The warm start changes how long a check takes, and never its verdict.
#include <sys/syscall.h>

#include <unistd.h>
#include <csignal>

#include "engine/warm_imports.hpp"
#include "support/lifeline.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

class WarmStart : public Workbench {
 protected:
  void SetUp() override { declare(); }

  void declare(const std::string& settings = "", const std::string& flags = "") const {
    write("lab.json",
          fmt::format(R"({{"runtimes": {{"py": {{"command": ["{}", {} "{{file}}"], "files": ["**.py"]}}}},
                                       "defaults": {{"start": "warm", {} "exit": [0, 1]}}}})",
                      python, flags, settings));
  }

  // Two of them, since imports are made ahead only for more than one job.
  void twins(const std::string& script, const std::string& golden) const {
    for (const std::string id : {"a", "b"}) {
      write("probes/" + id + ".py", script + "\n");
      write("expected/" + id + ".txt", golden);
    }
  }

  // Of the first job. What labrun learns from that one may spare the second its fault.
  void expect_first(const std::string& status, const std::string& reason) const {
    const Json both = results({"check", "-j", "1"});
    EXPECT_EQ(each(both, "status"), status + " " + status);
    EXPECT_EQ(both[0]["start"], "plain");
    EXPECT_THAT(both[0].value("fallback", ""), HasSubstr(reason));
  }

  void expect(const std::string& status, const std::string& start, const std::string& reason = "",
              const Arguments& command = {"check"}) const {
    const Json all = results(command);
    ASSERT_GE(all.size(), 2);
    for (const auto& result : all) {
      EXPECT_EQ(Json({result["status"], result["start"]}), Json({status, start})) << result;
      EXPECT_THAT(result.value("fallback", ""), HasSubstr(reason));
    }
  }

  // An environment whose one package runs this as Python starts.
  void run_at_start(const std::string& code) {
    if (!exists("env")) {
      ASSERT_EQ(shell("python3 -m venv --without-pip env").status, 0);
    }
    python = root / "env/bin/python3";
    declare();
    const std::string folder(trim(shell("echo env/lib/*/site-packages").out));
    write(folder + "/hook.py", code + "\n");
    write(folder + "/hook.pth", "import hook\n");
  }

  std::string python = "/usr/bin/python3";
};

// True in a fork, for which the kernel has the parent's arguments.
constexpr const char* is_warm =
    "(b'absent.py' in __import__('subprocess').check_output(['cat', "
    "f'/proc/{__import__(\"os\").getpid()}/cmdline']))";

TEST_F(WarmStart, GivesAwkwardProgramsTheSameVerdict) {
  fs::copy(LABRUN_SOURCE_DIR "/tests/awkward/warm", root,
           fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  ASSERT_THAT(labrun({"bless"}), Exits(0, "written"));
  ASSERT_GE(goldens().size(), 25);
  expect("pass", "warm", "", {"check", "same"});
  for (const std::string id : {"command_line", "resource_usage", "closed_output", "late_finaliser",
                               "silent_finaliser", "no_shutdown"}) {
    // Once one case has shown the cause, the other may start warm with nothing imported ahead.
    const Json both = results({"check", "plain/" + id + "*"});
    EXPECT_EQ(each(both, "status"), "pass pass") << id;
    EXPECT_THAT(each(both, "start"), HasSubstr("plain")) << id;
  }
  for (const auto& [name, text] : goldens()) write("expected/" + name, "more\n" + text);
  expect("fail", "plain");
}

// Each golden is what a careless fork would print, and no plain run does.
TEST_F(WarmStart, ConfirmsNothingThatOnlyAForkWouldPrint) {
  const std::string generator = "def g():\n  try: yield\n  finally: print('closed')\n";
  const std::pair<std::string, std::string> cases[] = {
      {"import json\n" + generator + "json.JSONEncoder.kept = g(); next(json.JSONEncoder.kept)", ""},
      {"import json, atexit\natexit._clear()\n" + generator +
           "json.JSONEncoder.kept = g(); next(json.JSONEncoder.kept)",
       ""},
      {"import json\nimport gc\nprint(gc.get_freeze_count() > 2000)", "True\n"},
      {"import json, atexit\nprint(atexit._ncallbacks())", "1\n"},
      {"import ctypes as c\nv = c.POINTER(c.c_wchar_p)()\nc.pythonapi.Py_GetArgcArgv(c.byref(c.c_int()), "
       "c.byref(v))\n"
       "print('absent' in v[1])",
       "True\n"},
      {"import asyncio, time\nprint(time.process_time() < 0.008)", "True\n"},
      {"import sys\nprint('threading' in sys.modules)\nimport threading", "True\n"},
      {"'''\nimport threading\n'''\nprint('threading' in __import__('sys').modules)", "True\n"},
      {"import sys\nprint('absent' in open('/proc/self/cmdline').read())", "True\n"},
  };
  for (const auto& [script, golden] : cases) {
    SCOPED_TRACE(script);
    twins(script, golden);
    expect("fail", "plain");
  }
}

TEST_F(WarmStart, LeavesAModuleThatWatchesTheCollectorToAPlainRun) {
  write("probes/_helper.py", "import weakref\n");
  twins("import json\nimport _helper\nprint(1)", "1\n");
  expect_first("pass", "garbage collector");
}

TEST_F(WarmStart, NeverImportsPastAModuleOfTheUsers) {
  twins("import json\nprint(json.dumps(1))", "1\n");
  expect("pass", "warm");
  // json itself imports the first, and looks for the second in vain.
  write("probes/copyreg/__init__.py", "");
  write("lab.json", replace_all(read("lab.json"), "**.py", "*.py"));
  expect_first("fail", "may hide a module");
  fs::remove_all(root / "probes/copyreg");

  write("lib/json.py", "open(__file__ + '.log', 'a').write('x')\ndumps = lambda _: 2\n");
  declare(R"("env": {"PYTHONPATH": "{lab}/lib"},)");
  expect_first("fail", "may hide a module");
  EXPECT_EQ(read("lib/json.py.log"), "xxx")
      << "only two plain attempts and a warm one may run the user's module";
}

TEST_F(WarmStart, SeedsRandomAnewForEachAttempt) {
  twins(
      fmt::format("import random\nopen('{}', 'a').write(f'{{random.random()}}\\n')", (root / "log").native()),
      "");
  expect("pass", "warm");
  const std::string log = read("log");
  const auto lines = split_lines(log);
  ASSERT_EQ(lines.size(), 2);
  EXPECT_NE(lines[0], lines[1]);
}

TEST_F(WarmStart, PassesOnInputArgumentsStreamsAndFlags) {
  write("input", "given\n");
  declare(R"("stdin": "input", "args": ["", "two words"], "streams": "separate",)", R"("-X", "dev", "-I",)");
  twins(
      "import sys\nprint(input(), sys.argv[1:], sys.flags.dev_mode, 'probes' in sys.path[0])\nprint(2, "
      "file=sys.stderr)",
      "given ['', 'two words'] True False\n<stderr>\n2\n");
  expect("pass", "warm");
}

TEST_F(WarmStart, SaysWhyItCannotBeUsed) {
  twins("print(1)", "1\n");
  write("lib/sitecustomize.py", "");
  declare(R"("env": {"PYTHONPATH": "{lab}/lib"},)");
  expect("pass", "plain", "sitecustomize.py runs");
  declare(R"("env": {"PYTHONPATH": "lib"},)");
  expect("pass", "plain", "depends on the working folder");
  declare("", R"("-m", "runpy", "runpy",)");
  EXPECT_THAT(results()[0]["fallback"], HasSubstr("flag"));
  EXPECT_THAT(labrun({"check", "--explain"}).out, HasSubstr("flag"));
}

TEST_F(WarmStart, ThrowsAwayAParentWhoseStartHadAnEffect) {
  twins("print(1)", "1\n");
  run_at_start("VALUE = 1");
  expect("pass", "warm");
  run_at_start("print('hello')");
  expect("fail", "plain", "printed before");
  const std::pair<const char*, const char*> cases[] = {
      {"import _thread, time; _thread.start_new_thread(time.sleep, (99,))", "a thread or a process"},
      {"import signal; signal.alarm(99)", "an alarm"},
      {"kept = open(__file__)", "a file is opened"},
      {"import os; os.mkdir('made')", "opened or written"},
      {"import os; here = os.path.abspath('.')", "working folder"},
      {"import sys; count = len(sys.argv)", "arguments"},
      {"import os; home = os.environ['HOME']", "environment"},
  };
  for (const auto& [code, reason] : cases) {
    SCOPED_TRACE(code);
    run_at_start(code);
    expect("pass", "plain", reason);
  }
}

TEST_F(WarmStart, SurvivesAParentThatDiesOrNeverStarts) {
  twins("print(1)", "1\n");
  const std::string in_parent = "import os, signal\nif 'absent.py' in os.sys.argv[0]: ";
  run_at_start(in_parent + "os._exit(1)");
  expect("pass", "plain", "did not get as far");
  run_at_start(in_parent + "signal.pause()");
  declare(R"("timeout": 2,)");
  expect("pass", "plain", "did not get as far");
}

TEST_F(WarmStart, AndTheFastClockEachServeWhereTheOtherCannot) {
  declare(R"("timeout": 3600,)");
  const auto shortcuts = [&](const std::string& script) {
    twins(script, "");
    const Json result = results({"check", "--fast"})[0];
    return Json({result["status"], result["start"], result["clock"]});
  };
  EXPECT_EQ(shortcuts("import asyncio\nasyncio.run(asyncio.sleep(3000))"), Json({"pass", "warm", "fast"}));
  EXPECT_EQ(shortcuts("open('file', 'w')"), Json({"pass", "warm", "real"}));
  EXPECT_EQ(shortcuts("import os, time\ntime.sleep(3000); os._exit(0)"), Json({"pass", "plain", "fast"}));
}

TEST_F(WarmStart, BlessStoresOnlyPlainTextAndRunsThreeOfFiveWarm) {
  write("probes/a.py",
        fmt::format("open('{}', 'a').write('w' if {} else 'p')\n", (root / "log").native(), is_warm));
  ASSERT_THAT(labrun({"bless"}), Exits(0, "written"));
  EXPECT_EQ(std::pair(occurrences(read("log"), "p"), occurrences(read("log"), "w")), std::pair(2UL, 3UL));
  write("probes/a.py", fmt::format("print({})\n", is_warm));
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(read("expected/a.txt"), "False\n");
}

TEST_F(WarmStart, KillsADaemonThatAnAttemptLeaves) {
  twins(
      "import os, signal\nr, w = os.pipe()\nif not os.fork():\n  os.setsid(); os.closerange(1, 3); "
      "os.close(w); signal.pause()\nos.close(w); os.read(r, 1)",
      "");
  expect("pass", "warm");
  EXPECT_EQ(occurrences(labrun({"check"}).out, "left a process running"), 2);
}

TEST_F(WarmStart, LeavesNoProcessHoweverLabrunEnds) {
  const std::string children = "open(f'/proc/{up}/task/{up}/children').read()";
  twins(fmt::format("import json, os, signal\nup = os.getppid()\nline = open('{}', 'w')\nprint({}, "
                    "file=line, flush=True)\nsignal.pause()",
                    (home() / "lifeline").native(), children),
        "");
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    const Lifeline lifeline(home());
    auto running = start_labrun({"check", "-j", "1"});
    std::vector<Descriptor> processes;
    const std::string line = lifeline.next_line();
    for (const auto pid : split(line, ' ')) {
      processes.emplace_back(
          static_cast<int>(::syscall(SYS_pidfd_open, parse_number<int>(pid).value_or(0), 0)));
    }
    EXPECT_GE(processes.size(), 4) << "the warden, two parents and the attempt";
    ::kill(running.pid(), signal);
    EXPECT_EQ(running.wait().signal, signal);
    for (const auto& process : processes) {
      pollfd ended{process.get(), POLLIN, 0};
      EXPECT_EQ(::poll(&ended, 1, 60'000), 1);
    }
  }
}

TEST_F(WarmStart, KeepsABoundedNumberOfParents) {
  // Each has an environment of its own, and so a parent. It prints whether labrun has few children.
  declare(R"("env": {"ID": "{id}"},)");
  for (int i = 0; i < 70; ++i) {
    write(fmt::format("probes/p{}.py", i),
          "import os\nup = os.getppid()\nprint(len(os.popen(f'cat "
          "/proc/{up}/task/{up}/children').read().split()) < 60)\n");
    write(fmt::format("expected/p{}.txt", i), "True\n");
  }
  expect("pass", "warm", "", {"check", "-j", "2"});
}

TEST(ImportsAhead, AreThoseBeforeAnythingElse) {
  const std::pair<std::string, std::string> cases[] = {
      {"\xEF\xBB\xBF#!/bin/python\r\n\"\"\"a \\\"\"\" b\r\nimport re\"\"\"\r\n\r\nimport json as j, os.path  "
       "# c\r\nimport sys",
       "json os.path sys"},
      {"from typing import (\n  Any,  # a)\n  List as L,\n)\nfrom math import *\nimport re",
       "typing math re"},
      {"try:\n    import json\nexcept ImportError:\n    import re", "json"},
      {"try:\n    from typing import Absent\n    import re", "typing"},
      {"import json, mine, re", "json"},
      {"import json; print()\nimport re", "json"},
      {"import json\n# a\rprint()\nimport re", "json"},
      {"from unittest import mock\nimport re", "unittest"},
      {"import json\nimport gc\ngc.freeze()", "json"},
      {"import json\nimport gc\ngc.collect()", ""},
      {"import json\nclass A:\n  def __del__(self): pass", ""},
      {"'a'.join(f())\nimport json", ""},
      {"import jsoné\nimport re", ""},
      {"from . import json", ""},
      {"import json, tempfile", ""},
      {"import multiprocessing", ""},
      {"'''never closed", ""},
  };
  for (const auto& [source, modules] : cases) EXPECT_EQ(join(imports_ahead(source), " "), modules) << source;
}

}  // namespace
}  // namespace labrun

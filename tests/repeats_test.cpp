// A run is repeated only when labrun measured that the machine held it back, and never in silence.
#include "process/machine.hpp"
#include "support/lifeline.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

using Repeats = Workbench;

// Stopping labrun does to its timers what a busy machine does. This takes over 0.36 s.
const std::string hinder =
    "for i in 1 2 3; do kill -STOP $PPID; sleep 0.1; kill -CONT $PPID; sleep 0.02; done; ";

TEST_F(Repeats, ALateDurationOfARunThatWasHeldBackIsTakenAgainAloneAndSaidToBe) {
  probe("a", "if [ $RUN = 1 ]; then " + hinder +
                 "echo 'clean-up  0.35 s'; else echo 'clean-up  0.30 s'; fi; echo a >>~/order");
  probe("b", "echo b >>~/order");
  write("expected/a.txt", row_taking("0.30"));
  write("expected/b.txt", "");
  EXPECT_THAT(labrun({"-j1"}),
              Exits(0, "durations read late while it was held back, so it was repeated 1 time"));
  EXPECT_EQ(read(home() / "order"), "a\nb\na\n");
}

TEST_F(Repeats, ADurationLongerThanItsRunWasNotLate) {
  probe("a", "[ $RUN = 1 ] && echo 'retry after 100 s' || echo 'retry after 5 s'");
  probe("b", "[ $RUN = 3 ] && echo 'retry after 100 s' || echo 'retry after 5 s'");
  write("expected/a.txt", "retry after 5 s\n");
  EXPECT_EQ(statuses({"check", "a"}), "fail");
  EXPECT_THAT(labrun({"bless", "b", "-j1"}), Exits(1, "5 runs gave 2 different outputs"));
  fs::remove(home() / "runs/b");
  EXPECT_THAT(labrun({"stress", "b", "-j1", "-n", "8"}), Exits(1, "1 × retry after 100 s"));
}

TEST_F(Repeats, BlessRefusesDurationsWhileEveryRunIsHeldBack) {
  probe("a", hinder + "echo 'clean-up  0.31 s'");
  EXPECT_THAT(labrun({"bless", "-j1"}), Exits(1, "the machine held back every run"));
  EXPECT_THAT(goldens(), IsEmpty());
}

TEST_F(Repeats, LabrunsOwnCrowdingIsNoProbesFailure) {
  // They wake together on one core. Each fails if it finds another at work, once it has had to queue.
  for (int i = 0; i < 4; ++i) {
    write(fmt::format("probes/{}.py", i), fmt::format(R"(import os, time
mine = "{0}/working-{1}"
open(mine, "w").close()
time.sleep(0.3)
others = len([name for name in os.listdir("{0}") if name.startswith("working")]) > 1
start = time.process_time()
while time.process_time() - start < 0.15: pass
os.remove(mine)
print("crowded" if others and int(open("/proc/self/schedstat").read().split()[1]) > 2e8 else "in time")
)",
                                                      home().native(), i));
    write(fmt::format("expected/{}.txt", i), "in time\n");
  }
  EXPECT_THAT(shell("taskset -c $(taskset -cp $$ | grep -oE '[0-9]+$') labrun -j4"),
              Exits(0, "other probes kept it waiting for a core"));
}

using SlowReader = Workbench;

// Earlier output has filled the pipe, and its reader waits for the gate.
std::string with_a_full_pipe(const std::string& command) {
  return "mkfifo ~/gate; { head -c 65536 /dev/zero; " + command +
         "; echo $? >~/status; } | { cat ~/gate; cat; } >/dev/null; cat ~/status";
}

TEST_F(SlowReader, DelaysNoDeadline) {
  write("lab.json", R"({"probes": {"b": {"timeout": 0.3}}})");
  probe("a", "");
  probe("b", "trap 'echo >~/gate; exit' TERM; sleep 600 & wait");
  for (const char* golden : {"expected/a.txt", "expected/b.txt"}) write(golden, "");
  EXPECT_EQ(shell(with_a_full_pipe("labrun -j1")).out, "1\n");
}

TEST_F(SlowReader, DelaysNoSignal) {
  const Lifeline lifeline(home());
  probe("a", "");
  probe("b", std::string(Lifeline::hold) + "kill -TERM $PPID; sleep 600");
  EXPECT_EQ(shell(with_a_full_pipe("labrun -j1; status=$?; echo >~/gate; (exit $status)")).out, "143\n");
  EXPECT_TRUE(lifeline.has_ended());
}

using Machine = Workbench;

TEST_F(Machine, AContainersLimitsAreReadUnderEitherKindOfControlGroup) {
  write("v1/proc/self/cgroup", "4:cpu,cpuacct:/job\n3:memory:/job\n");
  write("v1/sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
  write("v1/sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
  write("v1/sys/fs/cgroup/memory/job/memory.limit_in_bytes", "5000\n");
  write("v1/sys/fs/cgroup/memory/job/memory.stat", "cache 3000\ntotal_rss 1000\n");
  write("v2/proc/self/cgroup", "0::/job\n");
  write("v2/sys/fs/cgroup/cpu.max", "100000 100000\n");
  write("v2/sys/fs/cgroup/job/memory.max", "5000\n");
  write("v2/sys/fs/cgroup/job/memory.stat", "anon 1000\nfile 3000\n");
  for (const std::string kind : {"v1", "v2"}) {
    write(kind + "/proc/meminfo", "MemAvailable:   900000 kB\n");
    EXPECT_EQ(usable_cores(root / kind), 1) << kind;
    EXPECT_EQ(available_memory(root / kind), 4000) << kind;
  }
}

}  // namespace
}  // namespace labrun

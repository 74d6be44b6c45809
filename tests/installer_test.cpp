// `runtimes install` when the installer misbehaves. scripts/check-installers tries the real installers.
#include <fmt/format.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>

#include "support/sandbox.hpp"

namespace labrun {
namespace {

// The stand-in for micromamba makes a real virtual environment of the system's Python. The lab asks for a
// package that only it gives, so that no other Python will do.
class Installer : public Sandbox {
 protected:
  Installer() {
    minor = shell(R"sh(python3 -c 'import sys; print("%d.%d" % sys.version_info[:2], end="")')sh").out;
    declare(minor);
    write("probes/a.py", "print('hello')\n");
    write("expected/a.txt", "hello\n");
  }

  void declare(const std::string& version) const {
    write("lab.json",
          fmt::format(R"({{"runtimes": {{"py": {{"python": "{}", "packages": ["rare==1.0"]}}}}}})", version));
  }

  void installer_ends_with(std::string_view last_step) const {
    write_program("../bin/micromamba", fmt::format(R"(#!/bin/sh
[ "$1" = create ] || exit 1
echo called >> "$HOME/calls"
while [ "$1" != --prefix ]; do shift; done
prefix=$2
[ ! -e "$prefix" ] || exit 9
python3 -m venv --without-pip "$prefix"
mkdir "$prefix/lib/python{}/site-packages/rare-1.0.dist-info"
{}
)",
                                                   minor, last_step));
  }

  void expect_missing_until_installed_again() const {
    EXPECT_THAT(labrun({"check", "--runtime", "py"}), Exits(2, "is not installed"));
    installer_ends_with("");
    EXPECT_THAT(labrun({"runtimes", "install"}), Exits(0, "done in"));
    EXPECT_THAT(labrun({"check", "--runtime", "py"}), Exits(0, "1 passed"));
  }

  std::string minor;
};

TEST_F(Installer, WithNoneTheMessageSaysWhatToInstall) {
  environment["PATH"] = outside.path() / "bin";
  const auto run = labrun({"runtimes", "install"});
  EXPECT_THAT(run, Exits(2, "micromamba, mamba, conda or uv"));
  EXPECT_THAT(run.err, HasSubstr("py: Python " + minor + " with rare==1.0 is not installed"));
}

TEST_F(Installer, FailureAtTheVeryEndLeavesNothing) {
  installer_ends_with("echo the disk is full; exit 1");
  EXPECT_THAT(labrun({"runtimes", "install"}), Exits(2, "the disk is full"));
  EXPECT_TRUE(fs::is_empty(outside.path() / "home/.local/share/labrun/runtimes"));
  expect_missing_until_installed_again();
}

TEST_F(Installer, SuccessIsNotTakenOnTrust) {
  installer_ends_with(R"(rm "$prefix"/bin/python*)");
  EXPECT_THAT(labrun({"runtimes", "install"}), Exits(2, "left no working Python"));
  installer_ends_with(R"(rmdir "$prefix"/lib/*/site-packages/rare*)");
  EXPECT_THAT(labrun({"runtimes", "install"}), Exits(2, "did not give rare==1.0"));
  installer_ends_with("");
  declare(minor + ".200");
  EXPECT_THAT(labrun({"runtimes", "install"}), Exits(2, "the installer gave Python " + minor));
}

TEST_F(Installer, DamagedInstallIsReplaced) {
  installer_ends_with("");
  ASSERT_THAT(labrun({"runtimes", "install"}), Exits(0, "done in"));
  ASSERT_EQ(shell("rmdir ~/.local/share/labrun/runtimes/*/lib/*/site-packages/rare*").status, 0);
  expect_missing_until_installed_again();
}

TEST_F(Installer, TwoAtOnceInstallOnce) {
  installer_ends_with("");
  auto first = start_labrun({"runtimes", "install"});
  EXPECT_EQ(labrun({"runtimes", "install"}).status, 0);
  EXPECT_EQ(first.wait().status, 0);
  EXPECT_EQ(read("../home/calls"), "called\n");
}

class InterruptedInstaller : public Installer, public testing::WithParamInterface<int> {};

TEST_P(InterruptedInstaller, IsNeverTakenForWhole) {
  const fs::path reached = outside.path() / "home/reached";
  ASSERT_EQ(::mkfifo(reached.c_str(), 0600), 0);
  installer_ends_with(R"(echo > "$HOME/reached"; exec sleep 600)");
  auto install = start_labrun({"runtimes", "install"});
  std::ifstream(reached).get();
  ::kill(install.pid(), GetParam());
  EXPECT_EQ(install.wait().signal, GetParam());
  expect_missing_until_installed_again();
}

INSTANTIATE_TEST_SUITE_P(BySignal, InterruptedInstaller, testing::Values(SIGINT, SIGKILL));

}  // namespace
}  // namespace labrun

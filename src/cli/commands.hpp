// One function, in one file, for each command. Each returns the exit status.
#pragma once

#include "cli/console.hpp"
#include "cli/options.hpp"

namespace labrun {

inline constexpr int exit_passed = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_misuse = 2;
inline constexpr int exit_skip_commit = 125;  // as `git bisect run` reads it

int run_command(const Options& options, Console& console);
int check_command(const Options& options, Console& console);
int watch_command(const Options& options, Console& console);
int bless_command(const Options& options, Console& console);
int list_command(const Options& options, Console& console);
int runtimes_command(const Options& options, Console& console);
int install_command(const Options& options, Console& console);
int matrix_command(const Options& options, Console& console);
int stress_command(const Options& options, Console& console);
int bisect_command(const Options& options, Console& console);
int record_command(const Options& options, Console& console);
int site_command(const Options& options, Console& console);
int init_command(const Options& options, Console& console);

}  // namespace labrun

#include "cli/grammar.hpp"

#include <algorithm>

namespace labrun {
namespace {

constexpr Flag lab{"--lab", "DIR", "The lab; else the nearest folder upward with lab.json or probes/",
                   &Options::lab};
constexpr Flag runtime{"--runtime", "NAME", "Only this runtime, which must then be installed; repeatable",
                       &Options::runtimes};
constexpr Flag on{"--on", "FAMILY@VERSIONS",
                  "Use these runtimes, as node@20,22 or gcc@12..15, and install them; SEL may be any file",
                  &Options::on};
constexpr Flag jobs{"-j,--jobs", "N", "Run at most N probes at once; else as many as the load allows",
                    &Options::jobs, 1};
constexpr Flag clock{"--clock", "real|fast", "Use this clock whatever lab.json says", &Options::clock};
constexpr Flag fast{"--fast", "", "Confirm goldens with the warm start and the fast clock", &Options::fast};
constexpr Flag color{"--color", "auto|always|never", "When to use colour; auto honours NO_COLOR",
                     &Options::color};

constexpr Flag json{"--json", "FILE", "Write a JSON report; - is stdout", &Options::json};
constexpr Flag junit{"--junit", "FILE", "Write a JUnit report; - is stdout", &Options::junit};
constexpr Flag raw{"--raw", "", "Print the output as the probe wrote it, from a real-time run",
                   &Options::raw};
constexpr Flag explain{"--explain", "", "Name the mask behind each change, and the clock that decided",
                       &Options::explain};
constexpr Flag failed{"--failed", "", "Only what failed when it last ran", &Options::failed};
constexpr Flag fail_fast{"--fail-fast", "", "Stop at the first failure", &Options::fail_fast};
constexpr Flag shard{"--shard", "I/N", "Only the I-th of N equal parts, counted from 1", &Options::shard};
constexpr Flag review{"--review", "", "Show each change and ask before storing it", &Options::review};
constexpr Flag prune{"--prune", "", "Delete stale goldens; with selectors, only those of the selected probes",
                     &Options::prune};
constexpr Flag allow_missing{"--allow-missing", "",
                             "Leave out runtimes that are not installed, and accept stand-ins",
                             &Options::allow_missing};
constexpr Flag quiet{"-q,--quiet", "", "Print only failures, notes and totals", &Options::quiet};
constexpr Flag show_command{"--show-command", "",
                            "Print a shell line that repeats each run, with its environment",
                            &Options::show_command};
constexpr Flag settle{"--settle", "",
                      "Write the settings that a refusal advises into lab.json, once five runs prove them",
                      &Options::settle};
constexpr Flag upgrade{"--upgrade", "",
                       "Rewrite only the goldens that are right by the masks of labrun 1.0.0",
                       &Options::upgrade};
constexpr Flag check{"--check", "", "Write nothing; show what is outdated, and fail if anything is",
                     &Options::check};
constexpr Flag title{"--title", "TEXT", "The name of the site; else that of the lab's folder",
                     &Options::title};
constexpr Flag format{"--format", "text|markdown|json", "The form of the table", &Options::format};
constexpr Flag overview{"--overview", "", "A line for each probe that differs, as with no selector",
                        &Options::overview};
constexpr Flag git_bisect{"--git-bisect", "",
                          "For `git bisect run`: exit 125 if this commit cannot be judged",
                          &Options::git_bisect};
constexpr Flag package{"--package", "NAME", "Search the releases of this one of the runtime's packages",
                       &Options::package};
constexpr Flag count{"-n,--runs", "N", "Runs of each probe on each runtime; 20 unless given", &Options::count,
                     2};

constexpr std::string_view selector_help = "Probes: an id, a path, a folder, a glob, or the start of an id";
constexpr Operands some_probes{"SEL", selector_help, 1, -1};
constexpr Operands any_probes{"SEL", selector_help, 0, -1};

std::vector<const Flag*> with_common(std::vector<const Flag*> flags) {
  flags.insert(flags.end(), {&lab, &runtime, &jobs, &clock, &fast, &color});
  return flags;
}

}  // namespace

const std::string_view program_summary =
    "Runs probes on real runtimes, checks their output against golden files, and regenerates the articles "
    "that quote it.";

const std::string_view program_notes =
    "`labrun SEL...` is `labrun run SEL...`, and `labrun` alone is `labrun check`.\n"
    "The exit status is 0 if all that was selected ran and passed; 1 if a probe failed; and 2 for misuse, a "
    "bad\n"
    "lab, or a check that left something out.";

std::span<const CommandSpec> all_commands() {
  static const std::vector<CommandSpec> commands = {
      {"run",
       "Print a probe's normalised output, then its verdict on each runtime",
       run_command,
       some_probes,
       with_common({&on, &raw, &explain, &show_command, &json, &junit}),
       {{"labrun 02_finally_budget", "run one probe on all its runtimes"},
        {"labrun 06 --runtime 3.13 --explain", "see what was masked"}}},
      {"check",
       "Compare the probes with their goldens",
       check_command,
       any_probes,
       with_common(
           {&failed, &fail_fast, &shard, &allow_missing, &git_bisect, &quiet, &explain, &json, &junit}),
       {{"labrun", "check the whole lab"},
        {"labrun check 'asio/*' --fail-fast", "check some probes, up to the first failure"},
        {"labrun check --shard 2/4 --junit report.xml", "do one CI machine's part"},
        {"git bisect run labrun check --git-bisect", "find the commit that broke a probe"}}},
      {"watch",
       "Check the probes, and check again what each saved file affects",
       watch_command,
       any_probes,
       with_common({&quiet, &explain}),
       {{"labrun watch", "keep checking the whole lab, until Ctrl-C"},
        {"labrun watch 04 --fast --quiet", "work on one probe, or on the snippets of one article"}}},
      {"bless",
       "Store new output as the golden, once five runs agree on it",
       bless_command,
       any_probes,
       with_common({&review, &prune, &settle, &upgrade}),
       {{"labrun bless 04_shield", "accept a probe's new output"},
        {"labrun bless --settle", "also find and write the settings that noisy scripts need"},
        {"labrun bless --runtime 3.15", "change what one runtime expects, and no other"},
        {"labrun bless --review --prune", "decide change by change, and delete stale goldens"}}},
      {"list",
       "List the probes, stale goldens, and files that no runtime takes",
       list_command,
       any_probes,
       with_common({&json, &allow_missing}),  // those of `check`, so that CTest can give both the same
       {{"labrun list", "list everything"}, {"labrun list --json -", "the same, for a script"}}},
      {"runtimes",
       "Show which runtimes were found, and where",
       runtimes_command,
       {},
       {&json, &lab, &runtime, &color},
       {{"labrun runtimes", "see what this machine has"}}},
      {"runtimes install",
       "Fetch the missing runtimes with micromamba, mamba, conda or uv",
       install_command,
       {"NAME", "Runtimes to install; else all that are missing", 0, -1},
       {&lab, &runtime, &color},
       {{"labrun runtimes install", "fetch all"}, {"labrun runtimes install 3.13", "fetch one"}}},
      {"matrix",
       "Show which probes differ between runtimes, or the rows in which one does",
       matrix_command,
       any_probes,
       with_common({&on, &overview, &format}),
       {{"labrun matrix", "see which probes differ, and between which runtimes"},
        {"labrun matrix sort.js --on node@18..24", "compare any file across releases, with no lab"},
        {"labrun matrix version_matrix --format markdown", "make a version table"},
        {"labrun matrix 02_finally_budget asio/02_finally_budget", "set two probes side by side"}}},
      {"stress",
       "Repeat probes under perturbation, and show what varies and how to settle it",
       stress_command,
       any_probes,
       {&count, &lab, &runtime, &jobs, &color},
       {{"labrun stress 05 -n 50", "look for output that depends on addresses, hashes or time"}}},
      {"bisect",
       "Find the releases of a language or a package at which a probe's output changes",
       bisect_command,
       {"SEL FROM TO", "One probe, then the oldest and the newest release to try", 3, 3},
       {&package, &lab, &runtime, &jobs, &color},
       {{"labrun bisect 03 3.11.0 3.11.15", "search one series"},
        {"labrun bisect node/version_drift 18 24", "search several, each by itself"},
        {"labrun bisect anyio/05 3.7 4.2 --package anyio", "search the releases of a library"}}},
      {"record",
       "Regenerate the regions and output comments of articles from probes that pass",
       record_command,
       {"FILE", "Articles; else those that \"records\" in lab.json names", 0, -1},
       {&check, &lab, &jobs, &clock, &fast, &color},
       {{"labrun record", "bring every record up to date"},
        {"labrun record --check README.md", "fail if a quoted line is no longer true"}}},
      {"site",
       "Check the whole lab, and write it and its records as static HTML",
       site_command,
       {"DIR", "The folder to write into", 1, 1},
       {&title, &lab, &jobs, &clock, &fast, &color},
       {{"labrun site public --title 'Cancellation in asyncio'", "then open public/index.html"}}},
      {"init",
       "Start a small lab, or make a lab of the scripts in a folder without running them",
       init_command,
       {"DIR", "The folder, which is made if need be; else this one", 0, 1},
       {&color},
       {{"labrun init lab", "start a lab that passes, with a record"},
        {"labrun init examples", "adopt the scripts that examples/ has"}}},
  };
  return commands;
}

const CommandSpec* find_command(std::string_view name) {
  const auto found = std::ranges::find(all_commands(), name, &CommandSpec::name);
  return found != all_commands().end() ? &*found : nullptr;
}

}  // namespace labrun

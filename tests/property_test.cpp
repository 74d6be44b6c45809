// What holds for any bytes and any sequence of blesses.
#include "support/property.hpp"
#include "golden/goldens.hpp"
#include "normal/normaliser.hpp"
#include "support/clean_text.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

// Random bytes alone would hardly ever meet a mask or a form of the normaliser's own.
std::string any_output() {
  static const Arguments pieces = {"\n",
                                   "\n",
                                   "\n\n",
                                   "\r\n",
                                   " ",
                                   "-",
                                   "<",
                                   ">",
                                   "é",
                                   "\xd0",
                                   "\ufeff",
                                   "\x1b[31m",
                                   "<0x1b>",
                                   "<0x3c>",
                                   "<no newline>",
                                   "<blank line>",
                                   "<exit 1>",
                                   "at 0x7f3a9c012e50",
                                   "took 0.251 s",
                                   "0.30 s",
                                   "Task-12",
                                   "Python 3.13.7",
                                   "pid 12",
                                   "07:08:09",

                                   "  File \"/lab/a.py\", line 1"};
  std::string bytes;
  for (std::size_t count = below(16); count > 0; --count) {
    const std::size_t choice = below(pieces.size() + 8);
    bytes += choice < pieces.size() ? pieces[choice] : std::string(1, static_cast<char>(below(256)));
  }
  return bytes;
}

// Something for each of the other masks, among the rest.
std::string any_noisy_output() {
  static const Arguments pieces = {
      "\r",
      "\x1b]0;t\x07",
      "\x1b(B",
      "<f at 0x5461140>",
      "...x7fc2b0d1dfd0>",
      "0xc000012345",
      "#<A:0x000055d0c0ffee10>",
      "2024-05-06",
      "06.05.2024",
      "pid=7",
      "12 ms",
      "заняло 12,5 мс",
      "3 passed in 0.12s",
      "Object@1b6d3586",
      "Node.js v20.1.0",
      "node:fs:12:3",
      "<frozen os>:12",
      "Traceback (most recent call last):",
      "/lab",
      "%2Flab",
      "\\/lab",
      "/lab/a.sh: 3: x",
      "0.",
      "2",
      "5 s",
      "Task-",
      "took ",
  };
  std::string bytes = below(2) == 0 ? any_output() : "";
  for (std::size_t count = below(5); count > 0; --count)
    bytes += pieces[below(pieces.size())] + Arguments{"", " ", "\n"}[below(3)];
  return bytes;
}

Rules any_rules() {
  static const Regex dashed("^-");
  Rules rules{below(std::size_t{1} << all_masks().size())};
  if (below(3) == 0) rules.unordered = {dashed};
  if (below(3) == 0) rules.replace = {{dashed, ""}};
  return rules;
}

Normaliser::Context in_lab() {
  return {.paths = {{"/lab", "<lab>"}}};
}

TEST(Property, TheNormalFormIsCleanTextThatReadsBackAsItself) {
  expect_always(2000, [] {
    const std::string text = normalise(any_output(), any_rules());
    RC_ASSERT(is_clean_text(text));
    RC_ASSERT(golden_text(text, "") == text);
    RC_ASSERT(golden_text("\ufeff" + replace_all(text, "\n", "\r\n") + "\r\n", "") == text);
  });
}

TEST(Property, WhereOutputIsCutMakesNoDifference) {
  expect_always(2000, [] {
    const std::string bytes = any_output();
    const Rules rules = any_rules();
    Normaliser whole(rules, in_lab());
    Normaliser cut(rules, in_lab());
    whole.feed(bytes);
    for (std::size_t at = 0, size = 0; at < bytes.size(); at += size) {
      size = 1 + below(12);
      cut.feed(std::string_view(bytes).substr(at, size));
    }
    RC_ASSERT(cut.finish().text == whole.finish().text);
  });
}

// A mask can make the text that a later one takes, so the pieces meet under every mix of masks.
TEST(Property, TheQuickFilterNeverChangesTheResult) {
  expect_always(6000, [] {
    const std::string bytes = any_noisy_output();
    const Rules rules = below(2) == 0 ? any_rules() : Rules{MaskSet{1} << below(all_masks().size())};
    Normaliser::Context unfiltered = in_lab();
    unfiltered.sieves = false;
    RC_ASSERT(normalise(bytes, rules, in_lab()) == normalise(bytes, rules, unfiltered));
  });
}

// The normal form can be undone, so no two outputs share one.
TEST(Property, WithNoMasksNothingIsLost) {
  expect_always(2000, [] {
    const std::string bytes = any_output();
    std::string text = normalise(bytes, {0});
    text = replace_all(replace_all(text, "\n<no newline>\n", ""), "<blank line>", "");
    std::string restored;
    static const Regex escape("^<0x[0-9a-f]{2}>$");
    for (std::size_t at = 0; at < text.size();) {
      const bool escaped = escape.found_in(text.substr(at, 6));
      restored += escaped ? static_cast<char>(std::stoi(text.substr(at + 3, 2), nullptr, 16)) : text[at];
      at += escaped ? 6 : 1;
    }
    RC_ASSERT(restored == bytes);
  });
}

class LabProperty : public Workbench {
 protected:
  // What a runtime expects, by the contract.
  std::optional<std::string> expectation(const std::string& runtime) const {
    const auto own = read_file_if_present(root / ("expected/a@" + runtime + ".txt"));
    return own ? own : read_file_if_present(root / "expected/a.txt");
  }
};

TEST_F(LabProperty, AnyBytesPassOnceBlessedAndFailOnceAnUnmaskedByteChanges) {
  expect_always(60, [&] {
    // No durations, which a busy machine may refuse, and no time of day, for which bless waits a second.
    const std::string bytes = replace_all(replace_all(any_output(), "0.30 s", ""), "07:08:09", "");
    probe_printing("a", bytes);
    RC_ASSERT(labrun({"bless"}).status == 0);
    RC_ASSERT(is_clean_text(read("expected/a.txt")));
    RC_ASSERT(statuses() == "pass");

    // What the default masks hide of these pieces is made of digits, hexadecimal or not.
    std::string changed = bytes + '\n';
    char& byte = changed[below(changed.size())];
    if (std::isxdigit(static_cast<unsigned char>(byte)) == 0) byte = static_cast<char>(byte + 1 + below(255));
    if (&byte != &changed.back() && changed != bytes + '\n') changed.pop_back();
    probe_printing("a", changed);
    RC_ASSERT(statuses() == "fail");
  });
}

TEST_F(LabProperty, AnySequenceOfBlessesKeepsTheRules) {
  const Arguments names = {"one", "two", "three"};
  write("lab.json", R"({"primary": "two", "runtimes": {"one": {"command": ["says-one"], "files": ["*"]},
    "two": {"command": ["says-two"], "files": ["*"]}, "three": {"command": ["says-three"], "files": ["*"]}}})");
  write("probes/a", "");
  expect_always(25, [&] {
    fs::remove_all(root / "expected");
    for (std::size_t steps = 1 + below(8); steps > 0; --steps) {
      const bool partial = below(2) == 0;
      Arguments command = {"bless"};
      Files printed;  // by the runtimes that run
      std::map<std::string, std::optional<std::string>> before;
      for (const auto& name : names) {
        before[name] = expectation(name);
        fs::remove(outside.path() / "bin" / ("says-" + name));
        const bool runs = below(3) != 0;
        const std::string text = std::to_string(below(3)) + "\n";
        if (runs || partial) install_program("says-" + name, "#!/bin/sh\necho " + text);
        if (runs) printed[name] = text;
        if (runs && partial) command.insert(command.end(), {"--runtime", name});
      }
      if (printed.empty()) continue;
      const Files old = goldens();
      const auto run = labrun(command);
      RC_ASSERT(run.status == 0);

      Files now = goldens();
      if (old.contains("a.txt") && !printed.contains("two")) RC_ASSERT(now["a.txt"] == old.at("a.txt"));
      for (const auto& name : names) {
        const std::string own = "a@" + name + ".txt";
        if (now.contains(own) && now.contains("a.txt")) RC_ASSERT(now[own] != now["a.txt"]);
        if (printed.contains(name)) {
          RC_ASSERT(expectation(name).value_or("none") == printed[name]);
        } else if (expectation(name) != before[name]) {
          RC_ASSERT(expectation(name).has_value() && !old.contains(own) && !(partial && before[name]));
          RC_ASSERT(testing::Value(run.out, ContainsRegex("unverified:[^\n]*" + name)));
        }
      }
    }
  });
}

}  // namespace
}  // namespace labrun

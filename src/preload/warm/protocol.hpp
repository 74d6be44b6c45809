// The contract between the engine and the warm start's library.
//
// A parent is a Python that has started, and waits where it would open its script. It takes requests from a
// socket, and forks for each: to run an attempt, or to become a parent that has imported more.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace labrun::warm {

// A parent's end of a SOCK_SEQPACKET pair. It exits when the other end is closed.
inline constexpr int request_descriptor = 3;
inline constexpr std::size_t longest_request = std::size_t{64} * 1024;

// Its value is only room, where an attempt writes its mark for /proc/PID/environ to show.
inline constexpr const char* mark_variable = "LABRUN_WARM_MARK";

// A request is a list of fields: one of these, some text, and a zero byte.
enum class Field : char {
  module = 'M',    // to import. Such a request has no other field, and carries the new parent's socket
  folder = 'F',    // the working folder
  input = 'I',     // the file for stdin
  argument = 'A',  // the first is the script, by its absolute path
  variable = 'V',  // NAME=value, for a variable that the parent has too
  mark = 'K',      // as in Command
  clock = 'C',     // NAME=value, for the fast clock
};

// The descriptors that a request for an attempt carries, in order. Once the child has a session, it writes
// its pid_t to `report`. If that is closed with nothing in it, there is no child.
enum Carried : std::uint8_t { page, report, output, errors, carried_count };

// What made an attempt worthless, which tells the engine what not to try again.
enum class Blame : std::uint8_t { nothing, probe, imports, parent };

// The engine zeroes it, and reads it once the attempt has ended, however it ended.
struct Page {
  std::int64_t saved_ns;  // the CPU time that the parents spent in this attempt's place
  bool started;           // the script was reached
  bool unchecked;         // imports were made ahead, and the checks at exit have not been made
  Blame blame;
  char reason[160];  // a whole clause
};

// Whether one of `words` stands in `text` as a whole word, at a place that `counts`.
template <class Counts>
bool mentions(std::string_view text, std::initializer_list<std::string_view> words, Counts counts) {
  const auto joins = [&](std::size_t at) {
    if (at >= text.size()) return false;
    const char lower = static_cast<char>(text[at] | ' ');
    return text[at] == '_' || (text[at] >= '0' && text[at] <= '9') || (lower >= 'a' && lower <= 'z');
  };
  return std::ranges::any_of(words, [&](std::string_view word) {
    for (std::size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
      if (!joins(at - 1) && !joins(at + word.size()) && counts(at)) return true;
    }
    return false;
  });
}

// Imports made ahead move the moments at which the garbage collector runs. True of source that could tell.
inline bool watches_the_collector(std::string_view source) {
  return mentions(source,
                  {"gc", "weakref", "_weakref", "__del__", "__subclasses__", "tracemalloc", "tempfile"},
                  [&](std::size_t at) {
                    const std::string_view before(source.begin(), source.begin() + at);
                    const std::string_view after(source.data() + at, source.size() - at);
                    const bool only_imports = before.ends_with("import ") &&
                                              (after.starts_with("gc\n") || after.starts_with("gc\r"));
                    return !only_imports && !after.starts_with("gc.freeze()");
                  });
}

}  // namespace labrun::warm

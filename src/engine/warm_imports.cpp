#include "engine/warm_imports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/strings.hpp"
#include "preload/warm/protocol.hpp"

namespace labrun {
namespace {

// While imported, these keep nothing of the arguments, HOME, the folder or the process, unless they renew it
// after a fork. Left out for that reason: multiprocessing, sysconfig, zoneinfo, pydoc and turtle.
constexpr std::string_view plain_modules =
    " __future__ abc argparse array ast asyncio base64 binascii bisect builtins bz2 calendar cmath codecs"
    " collections collections.abc configparser contextlib contextvars copy csv dataclasses datetime decimal"
    " difflib dis doctest enum errno fnmatch fractions functools glob gzip hashlib heapq hmac inspect io"
    " ipaddress itertools json keyword locale lzma math numbers operator os os.path pathlib pickle platform"
    " pprint queue random re secrets select selectors shlex shutil signal socket sqlite3 statistics string"
    " struct subprocess sys textwrap threading time tokenize traceback types typing unicodedata"
    " unittest.mock urllib.parse uuid warnings xml.etree.ElementTree zipfile zlib ";

// The same, but to take a name from one of these may import more.
constexpr std::string_view open_packages = " concurrent.futures html logging unittest ";

bool is_among(std::string_view list, std::string_view module) {
  return contains(list, fmt::format(" {} ", module));
}

// Reads Python for as long as it is simple. Whatever it does not understand ends the list, which is safe.
class Reader {
 public:
  explicit Reader(std::string_view source) : rest_(source) { take("\xEF\xBB\xBF"); }

  std::vector<std::string> read() {
    skip_empty_lines();
    if (!skip_docstring()) return {};
    do {
      skip_empty_lines();
    } while (read_statement() && at_line_end());
    return std::move(modules_);
  }

 private:
  bool read_statement() {
    const std::string_view keyword = word();
    if (keyword == "try") return is_trying_ = take(":");  // its block runs next, and `except` ends the list
    if (keyword == "from") return read_from() && !is_trying_;  // the name may be missing
    if (keyword != "import") return false;
    do {
      if (!add(word())) return false;
      const std::string_view before_alias = rest_;
      if (word() != "as" || word().empty()) rest_ = before_alias;
    } while (take(","));
    return true;
  }

  bool read_from() {
    const std::string_view module = word();
    if (word() != "import" || !add(module) || is_among(open_packages, module)) return false;
    const bool is_bracketed = take("(");
    do {
      if (is_bracketed) skip_empty_lines();
    } while (!word().empty() || take(",") || take("*"));
    return !is_bracketed || take(")");
  }

  bool add(std::string_view module) {
    if (!is_among(plain_modules, module) && !is_among(open_packages, module)) return false;
    if (!has(modules_, module)) modules_.emplace_back(module);
    return true;
  }

  bool skip_docstring() {
    if (rest_.starts_with("r\"") || rest_.starts_with("r'")) rest_.remove_prefix(1);
    for (const std::string_view quote : {"\"\"\"", "'''", "\"", "'"}) {
      if (!take(quote)) continue;
      while (!rest_.empty() && !rest_.starts_with(quote)) skip(rest_.starts_with('\\') ? 2 : 1);
      return take(quote) && at_line_end();
    }
    return true;
  }

  void skip_empty_lines() {
    while (at_line_end() && !rest_.empty()) skip(1);
  }

  // Passes a comment.
  bool at_line_end() {
    if (take("#")) skip(rest_.find_first_of("\r\n"));
    return rest_.empty() || rest_.starts_with('\n') || rest_.starts_with('\r');
  }

  // A name, dots and all. Empty if there is none.
  std::string_view word() {
    skip(rest_.find_first_not_of(" \t"));
    const auto end = std::ranges::find_if_not(
        rest_, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.' || c >= 0x80; });
    const std::string_view found(rest_.begin(), end);
    skip(found.size());
    return found;
  }

  bool take(std::string_view text) {
    skip(rest_.find_first_not_of(" \t"));
    if (!rest_.starts_with(text)) return false;
    skip(text.size());
    return true;
  }

  void skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }

  std::string_view rest_;
  std::vector<std::string> modules_;
  bool is_trying_ = false;
};

}  // namespace

std::vector<std::string> imports_ahead(std::string_view source) {
  std::vector<std::string> modules = Reader(source).read();
  if (!modules.empty() && warm::watches_the_collector(source)) modules.clear();
  return modules;
}

}  // namespace labrun

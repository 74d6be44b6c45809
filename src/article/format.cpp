#include "article/format.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"

namespace labrun {

std::string Format::marker(std::string_view words) const {
  return std::string(trim(fmt::format("{} {} {}", comment_start, words, comment_end)));
}

const Format& format_of(std::string_view file_name) {
  const auto suffix =
      boost::to_lower_copy(std::string(file_name.substr(without_extension(file_name).size())));
  std::vector<std::string> known;
  for (const Format* format : {&markdown_format(), &mdx_format(), &rst_format()}) {
    if (has(format->suffixes, suffix)) return *format;
    known.push_back(fmt::format("{} ({})", format->name, format->suffixes.front()));
  }
  fail("{}: labrun cannot write this format; it knows {}", file_name, join(known));
}

}  // namespace labrun

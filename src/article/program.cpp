#include "article/program.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

bool is_slot(std::string_view line) {
  return trim(line) == "{snippet}";
}

class Builder {
 public:
  Builder(const Article& article, const Snippet& last, const Divider& divider)
      : article_(article), last_(last), divider_(divider) {}

  void add_blocks(std::span<const Snippet* const> snippets, std::string_view indentation, bool in_template) {
    for (const Snippet* snippet : snippets) {
      if (snippet == &last_ && snippets.size() > 1) divide(indentation, in_template);
      for (const auto& [text, line] : snippet->code) add(indentation, text, article_.place_of(line));
    }
  }

  void add_template(const Template& file, std::span<const Snippet* const> snippets) {
    const auto lines = split_lines(file.text);
    if (const auto slots = std::ranges::count_if(lines, is_slot); slots != 1)
      fail("{} must have one line that is just {{snippet}}, and has {}", file.name, slots);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      is_slot(lines[i]) ? add_blocks(snippets, lines[i].substr(0, lines[i].find('{')), true)
                        : add("", lines[i], fmt::format("{}:{}", file.name, i + 1));
    }
  }

  void divide(std::string_view indentation, bool in_template) {
    if (divider_.only_in_template && !in_template) return;
    if (divider_.statement.empty()) fail("after= does not know how to print a line in {}", last_.language);
    add(indentation, divider_.statement, article_.place_of(last_.line));
    program.has_divider = true;
  }

  Program program;

 private:
  void add(std::string_view indentation, std::string_view line, std::string place) {
    program.text.append(line.empty() ? "" : indentation).append(line).push_back('\n');
    program.places.push_back(std::move(place));
  }

  const Article& article_;
  const Snippet& last_;
  const Divider& divider_;
};

}  // namespace

Program program_of(const Article& article, const std::vector<const Snippet*>& chain, const Divider& divider,
                   const std::function<const Template&(const std::string& file)>& template_named) {
  Builder builder(article, *chain.back(), divider);
  for (auto first = chain.begin(); first != chain.end();) {
    const std::string& file = (*first)->marker.template_file;
    const auto end = std::find_if(first, chain.end(),
                                  [&](const Snippet* next) { return next->marker.template_file != file; });
    if (first != chain.begin() && first + 1 == chain.end()) builder.divide("", false);
    file.empty() ? builder.add_blocks({first, end}, "", false)
                 : builder.add_template(template_named(file), {first, end});
    first = end;
  }
  return std::move(builder.program);
}

}  // namespace labrun

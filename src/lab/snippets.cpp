#include "lab/snippets.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "article/program.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"
#include "lab/articles.hpp"
#include "lab/discovery.hpp"
#include "runtime/languages.hpp"

namespace labrun {
namespace {

constexpr std::string_view dividing_line = "labrun: the snippet begins here";

// Any other language is taken for a suffix, which a runtime of the lab may know.
std::string suffix_for(const std::string& name) {
  static const Regex word(R"(^[\w+#-]{1,20}$)");
  if (const Language* language = language_named(name)) return std::string(language->suffix);
  if (!word.found_in(name)) fail("\"{}\" is no name of a language", name.substr(0, 40));
  return "." + name;
}

// Makes the probes of one article.
class Composer {
 public:
  Composer(const Lab& lab, const Article& article) : lab_(lab), article_(article) {}

  Probe probe_for(const Snippet& snippet) {
    static const Language unknown;
    const Language* const known = language_named(snippet.language);
    const Language& language = known != nullptr ? *known : unknown;
    const std::string id = article_.id_of(snippet);
    Probe probe{id, id, id + suffix_for(snippet.language)};
    probe.snippet = std::make_shared<const SnippetSource>(source_of(snippet, language));

    const std::string plain_file = probe.file;
    if (needs_module(language, probe.snippet->text)) probe.file = id + std::string(language.module_suffix);
    probe.runtimes = runtimes_taking_any({plain_file, probe.file});
    if (probe.runtimes.empty()) {
      fail(R"(no runtime takes this {} snippet; declare one in lab.json with "files": ["*{}"])",
           snippet.language, suffix_for(snippet.language));
    }
    earlier_[snippet.marker.name] = &snippet;
    return probe;
  }

 private:
  static bool needs_module(const Language& language, std::string_view code) {
    static std::map<std::string_view, Regex> patterns;
    const std::string_view pattern = language.module_pattern;
    return !pattern.empty() && patterns.try_emplace(pattern, pattern).first->second.found_in(code);
  }

  // By a file's name alone too, since "*.py" should not depend on the folder of the article.
  std::vector<const Runtime*> runtimes_taking_any(const std::set<std::string>& files) const {
    std::set<const Runtime*> takers;  // in the lab's order
    for (const auto& file : files) {
      for (const auto& name : {file, std::string(name_in(file))})
        std::ranges::copy(runtimes_taking(lab_.runtimes, {}, name), std::inserter(takers, takers.end()));
    }
    std::erase_if(takers, [](const Runtime* runtime) { return runtime->files.empty(); });
    return {takers.begin(), takers.end()};
  }

  std::vector<const Snippet*> chain_to(const Snippet& snippet) const {
    std::vector<const Snippet*> chain = {&snippet};
    while (!chain.back()->marker.after.empty()) chain.push_back(earlier_.at(chain.back()->marker.after));
    if (chain.size() > 1 && suffix_for(chain[1]->language) != suffix_for(snippet.language))
      fail("after={} is in {}, and this snippet in {}", snippet.marker.after, chain[1]->language,
           snippet.language);
    std::ranges::reverse(chain);
    return chain;
  }

  SnippetSource source_of(const Snippet& snippet, const Language& language) {
    const fs::path article_file = lab_.root / article_.name;
    std::vector<fs::path> sources = {article_file.lexically_normal()};
    const auto template_named = [&](const std::string& name) -> const Template& {
      const fs::path file = (article_file.parent_path() / name).lexically_normal();
      if (!has(sources, file)) sources.push_back(file);
      return template_at(file);
    };
    const Divider divider{replace_all(language.print, "TEXT", dividing_line),
                          language.prints_only_in_function};
    Program program = program_of(article_, chain_to(snippet), divider, template_named);
    if (!language.first_line.empty() && !program.text.starts_with("#!")) {
      program.text.insert(0, fmt::format("{}\n", language.first_line));
      program.places.insert(program.places.begin(), article_.place_of(snippet.line));
    }
    // Each link of a chain repeats all before it, so a small article could ask for any amount.
    constexpr std::size_t most_bytes = 64 * mebibyte;
    bytes_ += program.text.size() + program.places.size() * (sizeof(std::string) + article_.name.size());
    if (bytes_ > most_bytes)
      fail("the snippets up to here make too much code; shorten the chains of after=, or split the article");
    return {.text = std::move(program.text),
            .article = article_.name,
            .line = snippet.line,
            .starts_after = std::string(program.has_divider ? dividing_line : ""),
            .places = std::move(program.places),
            .sources = std::move(sources)};
  }

  const Template& template_at(const fs::path& file) {
    if (const auto known = templates_.find(file); known != templates_.end()) return known->second;
    const std::string name = lab_.relative(file);
    auto text = read_file_if_present(file, article_limit);
    if (!text) fail("there is no template {}; in= starts at the article's folder", name);
    return templates_[file] = {name, as_plain_text(std::move(*text), name)};
  }

  const Lab& lab_;
  const Article& article_;
  std::map<std::string, const Snippet*> earlier_;
  std::map<fs::path, Template> templates_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<Probe> find_snippets(const Lab& lab) {
  std::vector<fs::path> files = find_articles(lab, EmptyGlob::allowed);
  // A fault in any other article is for `record` to find, and stops no other command.
  std::erase_if(files, [](const fs::path& file) {
    return !may_have_snippets(read_file_if_present(file).value_or(""));
  });
  std::vector<Probe> probes;
  for (const Article& article : read_articles(lab, files)) {
    Composer composer(lab, article);
    for (const Snippet& snippet : article.snippets) {
      try {
        probes.push_back(composer.probe_for(snippet));
      } catch (const Error& error) {
        fail("{}: {}", article.place_of(snippet.line), error.what());
      }
    }
  }
  return probes;
}

}  // namespace labrun

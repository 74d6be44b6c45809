#include "site/imports.hpp"

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

// The paths that a word of an import may stand for, from some folder.
std::vector<std::string> readings_of(std::string_view word, const std::string& extension) {
  // What stands before the slash of "$(dirname "$0")/x" or "$HERE/x" is taken for the folder.
  if (word.starts_with('$') || word.starts_with('/')) take_until(word, '/');
  const std::string module =
      replace_all(word.substr(std::min(word.find_first_not_of('.'), word.size())), ".", "/");
  return {std::string(word), std::string(word) + extension, module + extension,
          module + "/__init__" + extension};
}

}  // namespace

Imports::Imports(const Lab& lab) : lab_(lab), probes_dir_(fs::weakly_canonical(lab.probes_dir)) {}

std::vector<std::string> Imports::of(const Probe& probe, std::string_view script) {
  const fs::path path = lab_.path_of(probe);
  std::vector<std::string> files = {lab_.relative(fs::weakly_canonical(path))};
  const auto add = [&](const std::vector<std::string>& found) {
    for (const auto& file : found) {
      if (!has(files, file)) files.push_back(file);
    }
  };
  add(named_in(script, path));
  for (std::size_t i = 1; i < files.size(); ++i) {
    const auto [place, is_new] = imports_.try_emplace(files[i]);
    if (is_new) place->second = named_in(script_of(files[i]), lab_.root / files[i]);
    add(place->second);
  }
  files.erase(files.begin());
  return files;
}

std::vector<std::string> Imports::named_in(std::string_view script, const fs::path& path) {
  static const Regex import_line(
      R"((?m)^[ \t]*(?:(?:import|from|\} from|source|\.|use|mod) |#[ \t]*include|(?:[\w{][^#\n]*)?)"
      R"(\b(?:require\w*|include\w*|dofile|import)[ (]+["'_])[^\n]*)");
  static const Regex word(R"(\$?[\pL\pN_./-]+)");
  static const Regex trailing_comment(R"([ \t](?:#|//).*)");
  std::vector<std::string> files;
  for (std::string_view rest = script; const auto found = import_line.find(rest);) {
    rest = {found->end(), rest.end()};
    std::string line(trim(*found));
    trailing_comment.replace(line, "");
    // What follows `from x import` is names within x.
    if (line.starts_with("from ") && !line.starts_with("from . "))
      line.resize(std::min(line.find(" import "), line.size()));
    for (std::string_view words = line; const auto name = word.find(words);) {
      words = {name->end(), words.end()};
      for (const auto& reading : readings_of(*name, path.extension())) {
        std::string file = source_at(path.parent_path() / reading, path);
        if (file.empty()) file = source_at(probes_dir_ / reading, path);
        if (!file.empty()) files.push_back(std::move(file));
      }
    }
  }
  return files;
}

// Empty unless it may be published. A file of another kind than its importer is likely to be settings or
// data.
std::string Imports::source_at(const fs::path& path, const fs::path& importer) {
  static const Regex shared_extension(R"(^\.(?:h|hh|hpp|[cm]?js|sh|bash)$)");
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return "";
  const fs::path real = fs::canonical(path);
  const std::string extension = real.extension();
  const bool is_source =
      shared_extension.found_in(extension) || (!extension.empty() && extension == importer.extension());
  const bool is_hidden = contains("/" + real.lexically_relative(probes_dir_).native(), "/.");
  if (!is_source || is_hidden || !is_inside(real, probes_dir_) || fs::file_size(real) > mebibyte) return "";
  std::string file = lab_.relative(real);
  if (!scripts_.contains(file)) scripts_[file] = printable(as_plain_text(read_file(real), file));
  return file;
}

}  // namespace labrun

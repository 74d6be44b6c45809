#include "runtime/runtime.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"

namespace labrun {

Package Package::parse(std::string_view text) {
  const std::string_view name = take_until(text, '=');
  take_until(text, '=');
  return {std::string(name), std::string(text)};
}

std::vector<std::string> texts_of(const std::vector<Package>& packages) {
  std::vector<std::string> texts(packages.size());
  std::ranges::transform(packages, texts.begin(), &Package::text);
  return texts;
}

std::string Runtime::program() const {
  if (!path.empty()) return path;
  if (family != nullptr) return std::string(family->programs.front());
  return build.empty() ? command.front() : build.front();
}

std::string Runtime::wanted() const {
  return fmt::format("{}{}{}{}", family->title, version ? " " + version->text() : "",
                     packages.empty() ? "" : " with ", join(texts_of(packages)));
}

Runtime Runtime::at_release(const Version& release) const {
  Runtime other = *this;
  other.name = release.text();
  other.version = release;
  other.path.clear();
  return other;
}

Runtime Runtime::with_package(const Package& package) const {
  Runtime other = *this;
  other.path.clear();
  std::erase_if(other.packages, [&](const Package& one) { return one.name == package.name; });
  other.packages.push_back(package);
  return other;
}

Runtime runtime_of(const Family& family, std::optional<Version> version) {
  const std::string program(family.programs.front());
  Runtime runtime{
      .name = version ? version->text() : program, .family = &family, .version = std::move(version)};
  auto& words = family.build.empty() ? runtime.command : runtime.build;
  words = family.build.empty() ? family.command : family.build;
  words.insert(words.begin(), program);
  if (runtime.command.empty()) runtime.command = {"{out}"};
  for (const auto glob : family.files) runtime.files.push_back(Regex::from_glob(glob));
  return runtime;
}

}  // namespace labrun

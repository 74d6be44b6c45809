#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace labrun {

// A compiled RE2 expression that is cheap to copy. Matching takes time linear in the text.
class Regex {
 public:
  // Throws, naming the fault, if the pattern is not valid.
  explicit Regex(std::string_view pattern);

  // `*` and `?` stop at a slash and `**` does not. The result matches whole names only.
  static Regex from_glob(std::string_view glob);
  static bool is_glob(std::string_view text);
  static std::string quote_for_glob(std::string_view literal);
  static std::string quote(std::string_view literal);

  const std::string& pattern() const;
  bool found_in(std::string_view text) const;

  // The first match at or after `from`, as a view into `text`.
  std::optional<std::string_view> find(std::string_view text, std::size_t from = 0) const;

  // Throws unless `replace` can use this text, in which \1 stands for a group.
  void check_rewrite(std::string_view rewrite) const;
  void replace(std::string& text, std::string_view rewrite) const;

  // In each match, puts the placeholder in place of the one group that took part. An alternative with no
  // group protects what it matches.
  void replace_groups(std::string& text, std::string_view placeholder) const;

  // The same, with what `rewrite` makes of the group, which is a view into the text as it was.
  void rewrite_groups(std::string& text, const std::function<std::string(std::string_view)>& rewrite) const;

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace labrun

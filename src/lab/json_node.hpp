#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// A value of a settings file that knows where it stands, so that every complaint can name the place. The
// accessors throw if the value is of another type.
class JsonNode {
 public:
  // Comments are allowed. Throws on bad syntax, a repeated key, or nesting past the limit.
  static JsonNode parse(std::string text, std::string file_name);

  // "lab.json:12: probes.05_*.timeout"
  std::string place() const;
  [[noreturn]] void reject(std::string_view complaint) const;

  const std::string& key() const { return key_; }
  bool is_string() const { return type_ == Type::string; }
  bool is_list() const { return type_ == Type::list; }

  // In the text with LF line ends and no BOM: an object's or a list's opening bracket, and any value's last
  // byte.
  std::size_t opening() const { return offset_; }
  std::size_t last_byte() const { return last_byte_; }

  bool boolean() const;
  double number() const;
  int integer(int least, int most) const;
  const std::string& string() const;
  std::vector<std::string> strings() const;
  const std::vector<JsonNode>& list() const;
  const std::vector<JsonNode>& members() const;

  // Null if the object has no such member.
  const JsonNode* find(std::string_view key) const;

  // Throws at the first member with another name, and suggests the nearest.
  void allow_only(const std::vector<std::string>& keys, std::string_view noun = "key") const;

 private:
  enum class Type { null, boolean, number, string, list, object };
  struct Source;
  class Builder;

  void require(Type type) const;

  Type type_ = Type::null;
  std::string key_;
  std::string path_;
  double number_ = 0;
  std::string string_;
  std::vector<JsonNode> children_;
  std::shared_ptr<const Source> source_;
  std::size_t offset_ = 0;
  std::size_t last_byte_ = 0;
};

}  // namespace labrun

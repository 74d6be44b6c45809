#include "lab/json_node.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/unicode.hpp"

namespace labrun {

struct JsonNode::Source {
  std::string file_name;
  std::string text;

  std::size_t line_at(std::size_t offset) const {
    return 1 + static_cast<std::size_t>(std::ranges::count(std::string_view(text).substr(0, offset), '\n'));
  }
};

// The parser's events carry no position, so it reads from a stream whose position this can ask.
class JsonNode::Builder : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit Builder(std::shared_ptr<const Source> source)
      : source_(std::move(source)), input_(source_->text) {}

  JsonNode build() {
    nlohmann::json::sax_parse(input_, this, nlohmann::json::input_format_t::json, true, true);
    return std::move(root_);
  }

  bool null() override { return add_number(Type::null, 0); }
  bool boolean(bool value) override { return add_number(Type::boolean, value ? 1 : 0); }
  bool number_integer(number_integer_t value) override { return add_number(Type::number, double(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add_number(Type::number, double(value)); }
  bool number_float(number_float_t value, const string_t&) override {
    return add_number(Type::number, value);
  }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return open(Type::object); }
  bool start_array(std::size_t) override { return open(Type::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool string(string_t& value) override {
    JsonNode& node = add(Type::string);
    if (value.find('\0') != std::string::npos) node.reject("must not hold a NUL character");
    node.string_ = value;
    return true;
  }

  bool key(string_t& value) override {
    key_ = value;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token,
                   const nlohmann::json::exception& error) override {
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    cause = cause.substr(0, cause.find("; last read"));
    const std::string_view read = std::string_view(source_->text).substr(0, position);
    const std::string_view before_last = trim(read.substr(0, read.size() - 1));
    const char* hint = "";
    if ((read.ends_with('}') || read.ends_with(']')) && before_last.ends_with(',')) {
      hint = " (JSON allows no comma before a closing bracket)";
    } else if (!read.empty() && static_cast<unsigned char>(read.back()) >= 0x80) {
      hint = " (is this a curly quote or a no-break space, or is the file not UTF-8?)";
    } else if (contains(token, "\\") && contains(cause, "backslash")) {
      hint = " (write each backslash of a regular expression twice)";
    }
    fail("{}:{}: {}{}", source_->file_name, source_->line_at(position - 1), cause, hint);
  }

 private:
  static constexpr std::size_t most_depth = 16;
  static constexpr std::size_t longest_shown_key = 100;

  struct Open {
    JsonNode* node;
    std::set<std::string> keys;
  };

  std::size_t last_read() {
    return static_cast<std::size_t>(input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) - 1;
  }

  JsonNode& add(Type type) {
    JsonNode* const parent = open_.empty() ? nullptr : open_.back().node;
    JsonNode& node = parent != nullptr ? parent->children_.emplace_back() : root_;
    node.type_ = type;
    node.source_ = source_;
    node.offset_ = last_read();
    // A number is known to have ended only after the next character is read.
    node.last_byte_ =
        type == Type::number ? source_->text.find_last_of("0123456789", node.offset_) : node.offset_;
    if (parent == nullptr) return node;
    node.path_ = parent->path_;
    if (parent->type_ == Type::object) {
      node.key_ = key_;
      node.path_ += (node.path_.empty() ? "" : ".") + key_.substr(0, longest_shown_key);
      if (!open_.back().keys.insert(key_).second) node.reject("duplicate key");
    }
    return node;
  }

  bool add_number(Type type, double value) {
    add(type).number_ = value;
    return true;
  }

  bool open(Type type) {
    JsonNode& node = add(type);
    if (open_.size() == most_depth)
      node.reject(fmt::format("nested deeper than the limit of {}", most_depth));
    open_.push_back({&node, {}});
    return true;
  }

  bool close() {
    open_.back().node->last_byte_ = last_read();
    open_.pop_back();
    return true;
  }

  std::shared_ptr<const Source> source_;
  std::istringstream input_;
  JsonNode root_;
  std::vector<Open> open_;
  std::string key_;
};

JsonNode JsonNode::parse(std::string text, std::string file_name) {
  text = as_plain_text(std::move(text), file_name);
  if (trim(text).empty()) fail("{} is empty; for no settings, write {{}}", file_name);
  const auto source = std::make_shared<const Source>(Source{std::move(file_name), std::move(text)});
  // The parser would take it for the end of the file.
  if (const std::size_t nul = source->text.find('\0'); nul != std::string::npos) {
    fail("{}:{}: holds a NUL byte; save it as UTF-8", source->file_name, source->line_at(nul));
  }
  return Builder(source).build();
}

std::string JsonNode::place() const {
  return fmt::format("{}:{}{}{}", source_->file_name, source_->line_at(offset_), path_.empty() ? "" : ": ",
                     path_);
}

void JsonNode::reject(std::string_view complaint) const {
  fail("{}: {}", place(), complaint);
}

void JsonNode::require(Type type) const {
  constexpr std::array names = {"null", "true or false", "a number", "a string", "a list", "an object"};
  if (type_ == type) return;
  reject(fmt::format("must be {}, not {}", names[std::size_t(type)], names[std::size_t(type_)]));
}

bool JsonNode::boolean() const {
  require(Type::boolean);
  return number_ != 0;
}

double JsonNode::number() const {
  require(Type::number);
  return number_;
}

int JsonNode::integer(int least, int most) const {
  if (number() < least || number_ > most || number_ != std::floor(number_)) {
    reject(fmt::format("must be a whole number from {} to {}", least, most));
  }
  return static_cast<int>(number_);
}

const std::string& JsonNode::string() const {
  require(Type::string);
  return string_;
}

std::vector<std::string> JsonNode::strings() const {
  std::vector<std::string> values;
  values.reserve(list().size());
  for (const auto& item : children_) values.push_back(item.string());
  return values;
}

const std::vector<JsonNode>& JsonNode::list() const {
  require(Type::list);
  return children_;
}

const std::vector<JsonNode>& JsonNode::members() const {
  require(Type::object);
  return children_;
}

const JsonNode* JsonNode::find(std::string_view key) const {
  const auto found = std::ranges::find(members(), key, &JsonNode::key_);
  return found == children_.end() ? nullptr : &*found;
}

void JsonNode::allow_only(const std::vector<std::string>& keys, std::string_view noun) const {
  for (const auto& member : members()) {
    if (has(keys, member.key_)) continue;
    member.reject(fmt::format("unknown {} \"{}\"{}", noun, member.key_, suggest_or_list(member.key_, keys)));
  }
}

}  // namespace labrun

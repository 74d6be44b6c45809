// packaging/lab.schema.json says what the parser of lab.json does.
#include "base/error.hpp"
#include "base/strings.hpp"
#include "lab/lab.hpp"
#include "lab/runtime_settings.hpp"
#include "support/sandbox.hpp"

namespace labrun {
namespace {

using nlohmann::json;
using testing::UnorderedElementsAreArray;

constexpr const char* schema_file = LABRUN_SOURCE_DIR "/packaging/lab.schema.json";

json properties(const std::string& pointer) {
  return json::parse(read_file(schema_file)).at(json::json_pointer(pointer + "/properties"));
}

std::vector<std::string> keys_of(const json& object) {
  std::vector<std::string> keys;
  for (const auto& member : object.items()) keys.push_back(member.key());
  return keys;
}

class Schema : public Sandbox {
 protected:
  // Every name that a sample can refer to exists, since a schema cannot know what a lab holds.
  Schema() {
    for (const char* file : {"probes/a.sh", "sh/a.sh"}) write(file, "");
  }

  bool parser_accepts(const json& sample) const {
    write("lab.json", sample.dump());
    try {
      load_lab(root);
      return true;
    } catch (const Error&) {
      return false;
    }
  }

  std::vector<bool> schema_accepts(const std::vector<json>& samples) const {
    write("samples.json", json(samples).dump());
    write("judge.py", R"(
import json, sys
from jsonschema import Draft7Validator
schema = json.load(open(sys.argv[1]))
Draft7Validator.check_schema(schema)
print(json.dumps([Draft7Validator(schema).is_valid(sample) for sample in json.load(sys.stdin)]))
)");
    const auto run = shell("python3 judge.py " + shell_quote(schema_file) + " < samples.json");
    EXPECT_EQ(run.status, 0) << run;
    return run.json();
  }

  void expect_agreement(const std::vector<json>& samples) const {
    const auto verdicts = schema_accepts(samples);
    ASSERT_EQ(verdicts.size(), samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
      EXPECT_EQ(verdicts[i], parser_accepts(samples[i])) << samples[i].dump();
    }
    EXPECT_TRUE(has(verdicts, true) && has(verdicts, false));
  }
};

// Values of every type and at every limit. Each is tried under each key.
json any_values() {
  return json::parse(R"([
    null, true, -1, 0, 0.5, 1, 2.0, 255, 256, 1024, 1025, 604800, 604801, "sh", [], ["sh"], [""], [1], [0, 255],
    [256], [null], ["sh", 1], [["sh"]], {}, {"a": {}}, {"a": "b"}, {"a": 1}, {"pid": true}, {"pid": 1}
  ])");
}

TEST_F(Schema, HasExactlyTheParsersKeysAndDescribesEach) {
  const std::map<std::string, std::vector<std::string>> levels = {
      {"", lab_keys()},
      {"/definitions/runtime", runtime_keys()},
      {"/definitions/settings", setting_names()},
      {"/definitions/settings/properties/masks", mask_names()}};
  for (const auto& [pointer, names] : levels) {
    const json described = properties(pointer);
    EXPECT_THAT(keys_of(described), UnorderedElementsAreArray(names));
    for (const auto& property : described) EXPECT_TRUE(property.contains("description")) << property;
  }
}

TEST_F(Schema, GivesTheTrueDefaults) {
  const json settings = properties("/definitions/settings");
  const Settings standard;
  EXPECT_EQ(settings["timeout"]["default"], standard.timeout);
  EXPECT_EQ(settings["output_limit"]["default"], standard.output_limit / mebibyte);
  EXPECT_EQ(json::array({settings["exit"]["default"]}), standard.exit);
  EXPECT_EQ(settings["serial"]["default"], standard.serial);
  EXPECT_EQ(settings["clock"]["default"] == "real", standard.clock == ClockKind::real);
  for (const auto& mask : all_masks()) {
    const json described = settings["masks"]["properties"][std::string(mask.name)];
    EXPECT_EQ(described.value("default", false), mask.use == Mask::Use::by_default) << mask.name;
  }
}

TEST_F(Schema, JudgesAnyValueOfAnyKeyAsTheParserDoes) {
  std::vector<json> samples;
  for (const auto& value : any_values()) {
    samples.push_back(value);
    for (const auto& key : lab_keys()) samples.push_back({{key, value}});
    for (const auto& key : setting_names()) samples.push_back({{"defaults", {{key, value}}}});
    for (const auto& key : runtime_keys()) {
      for (json runtime : {json{{"python", "3.13"}}, json{{"command", {"sh"}}, {"files", {"*.sh"}}}}) {
        runtime[key] = value;
        samples.push_back({{"runtimes", {{"r", runtime}}}});
      }
    }
  }
  // Whether a glob is empty or a name exists is for the parser alone.
  std::erase(samples, json::parse(R"({"defaults": {"runtimes": [""]}})"));
  std::erase(samples, json::parse(R"({"defaults": {"stdin": "sh"}})"));
  std::erase(samples, json::parse(R"({"defaults": {"build_fails": true}})"));
  std::erase(samples, json::parse(R"({"words": {"a": "b"}})"));
  expect_agreement(samples);
}

TEST_F(Schema, JudgesTheFormsOfValuesAsTheParserDoes) {
  write("probes/b.py", "");
  std::vector<json> samples;
  const auto add = [&](std::string_view frame, std::string_view values) {
    for (const auto& value : json::parse(values)) {
      samples.push_back(json::parse(replace_all(frame, "?", value.dump())));
    }
  };
  const std::string_view versions =
      R"(["3.13", "3.13.7", "3", "3.", "3.13.7.1", "v3.13", "3.15.0rc1", 3.13])";
  add(R"({"probes": {"b": {"since": ?}}})", versions);
  add(R"({"runtimes": {"r": {"python": ?}}})", versions);
  const std::string names = fmt::format(
      R"(["a b", "я", "", ".a", "a/b", "a\\b", "a@b", "a\tb", "{0}", "{0}x"])", std::string(100, 'x'));
  add(R"({"runtimes": {?: {"python": "3.13"}}})", names);
  add(R"({"probes": {"a": {"cases": {?: {}}}}})", names);
  add(R"({"runtimes": {"r": {"python": "3.13", "packages": [?]}}})",
      R"(["trio", "a.b_c-d==0.33.0", "trio>=1", "trio==", "-e", "я"])");
  add(R"({"runtimes": {"r": ?}})",
      R"([{"command": ["sh"]}, {"files": ["*"]}, {"python": "3.13", "pth": "x"}, {"gcc": "any"},
          {"gcc": "15", "clang": "19"}, {"node": "22", "command": ["node"]}, {"build": ["cc", "-o{out}"]},
          {"build": ["cc", "-o{out}"], "files": ["*.c"]}, {"gcc": "15", "build": ["g++", "-o{out}"]}])");
  add(R"({"probes": {"*": ?}})", R"([
    {"clock": "fast"}, {"clock": "real"}, {"clock": "slow"}, {"timout": 1}, {"masks": {"adress": true}},
    {"env": {"A=B": ""}}, {"env": {"": ""}}, {"pass_env": ["A=B"]}, {"copy": ["/etc"]}, {"copy": [".."]},
    {"copy": ["../lab"]}, {"copy": ["sh/a.sh", "sh/"]}, {"cases": {"x": {"cases": {}}}},
    {"cases": {"x": {"timeout": 0}}}, {"start": "warm"}, {"streams": "separate"},
    {"streams": "stderr"}, {"workdir": "folder"}, {"exit": "SIGABRT"}, {"exit": [0, "SIGSEGV"]}, {"exit": "ABRT!"},
    {"masks": {"address": "numbered"}}, {"masks": {"task": "numbered"}}, {"stdin": "/etc/passwd"},
    {"capture": ["../x"]}, {"sets": ["^seen \\{"]}, {"skip": ""}, {"xfail": ""}, {"skip_when": ""},
    {"cases": {"x": {"args": ["1"]}}}])");
  add(R"({"defaults": {"replace": [?]}})", R"([
    {"match": "a", "with": ""}, {"match": "a", "with": "a\tb"}, {"match": "a"}, {"with": "b"},
    {"match": "", "with": "b"}, {"match": "a", "with": "b\n"}, {"match": "a", "with": "b", "all": true}])");
  add(R"({"expected_name": ?})", R"(["{id}.out", "{file}.exp", "out.txt", ""])");
  add("?", R"([{"$schema": "lab.schema.json"}, {"schema": "lab.schema.json"}])");
  expect_agreement(samples);
}

TEST_F(Schema, AcceptsTheRepositorysLabs) {
  std::vector<json> labs;
  for (const char* file : {LABRUN_SOURCE_DIR "/lab.json", LABRUN_SOURCE_DIR "/tests/awkward/lab.json"}) {
    labs.push_back(json::parse(read_file(file), nullptr, true, /*ignore_comments=*/true));
  }
  EXPECT_THAT(schema_accepts(labs), testing::ElementsAre(true, true));
}

}  // namespace
}  // namespace labrun

// The rows of the interpreters other than Python.
#include "runtime/interpreted.hpp"
#include "base/strings.hpp"

#include <memory>

namespace labrun {
namespace {

// The library is inside the program, so this is the folder of npm and of global packages.
constexpr const char* node_question = R"(
const path = require("path"), prefix = path.resolve(process.execPath, "../..");
const standard = process.versions.bun || process.versions.deno ? 0 : 1;
console.log(["\nlabrun-answer", process.execPath, process.version.slice(1), standard, prefix,
             path.join(prefix, "lib/node_modules")].join("\t"));
)";

constexpr const char* ruby_question = R"(
require "rbconfig"
config = RbConfig::CONFIG
puts ["\nlabrun-answer", RbConfig.ruby, RUBY_VERSION + (RUBY_PATCHLEVEL < 0 ? "dev" : ""),
      RUBY_ENGINE == "ruby" ? 1 : 0, config["prefix"], config["rubylibdir"],
      *config.values_at("rubyarchdir", "sitelibdir", "vendordir").compact,
      *(defined?(Gem) ? Gem.default_path - [Gem.user_dir] : [])].join("\t")
)";

// @INC may name a folder by another link than Config does, so the library is where a module was found.
constexpr const char* perl_question = R"(
use Config;
my $library = eval { require Benchmark } ? $INC{"Benchmark.pm"} =~ s{/[^/]+$}{}r : $Config{privlibexp};
print join("\t", "\nlabrun-answer", $^X, sprintf("%vd", $^V), 1, $Config{prefixexp}, $library,
           grep { m{^/} && $_ ne $library && index(":$ENV{PERL5LIB}:", ":$_:") < 0 } @INC), "\n";
)";

constexpr const char* php_question = R"(
echo implode("\t", ["\nlabrun-answer", PHP_BINARY, PHP_VERSION, 1, dirname(PHP_BINARY, 2),
                    PEAR_INSTALL_DIR ?: PHP_LIBDIR, PHP_EXTENSION_DIR]), "\n";
)";

// Has the interpreter load a file of labrun's, for what no variable or flag can set.
Adapter loading(std::string_view name, std::string_view content,
                void (*point_at)(const fs::path& file, Variables&)) {
  return [=, file = std::make_shared<fs::path>()](const JobView& /*job*/, Variables& variables) {
    if (file->empty())
      *file = folder_with_file(fs::path(name).extension().string().substr(1), name, content) / name;
    point_at(*file, variables);
  };
}

// Node queues what a full pipe does not take, and drops that if the probe then throws or exits.
Adapter blocking_node(const LabView& /*lab*/) {
  return loading("labrun_blocking.cjs", R"(for (const stream of [process.stdout, process.stderr])
  if (stream._handle && stream._handle.setBlocking) stream._handle.setBlocking(true);
)",
                 [](const fs::path& file, Variables& variables) {
                   variables["NODE_OPTIONS"] += " --require " + json_string(file.native());
                 });
}

// Ruby buffers a stdout that is no terminal, which would put all of stderr first.
Adapter unbuffered_ruby(const LabView& /*lab*/) {
  return loading("labrun_unbuffered.rb", "$stdout.sync = true\n",
                 [](const fs::path& file, Variables& variables) {
                   add_to_search_path(variables, "RUBYLIB", file.parent_path(), false);
                   variables["RUBYOPT"] += " -r" + file.stem().string();
                 });
}

// Each distribution's php.ini shows errors in another way, and PHP does not read TZ.
constexpr const char* php_settings = R"(display_errors = stderr
log_errors = Off
error_reporting = -1
date.timezone = UTC
zend.assertions = 1
zend.exception_ignore_args = Off
zend.exception_string_param_max_len = 15
)";

// An empty entry of the list stands for PHP's own folder, which loads its extensions.
Adapter uniform_php(const LabView& /*lab*/) {
  return loading("labrun.ini", php_settings, [](const fs::path& file, Variables& variables) {
    variables["PHP_INI_SCAN_DIR"] += ":" + file.parent_path().string();
  });
}

void vary_perl(int variation, bool /*gently*/, Variables& variables) {
  variables["PERL_HASH_SEED"] = std::to_string(variation);
}

}  // namespace

Family node_family() {
  return {.name = "node",
          .title = "Node",
          .programs = {"node"},
          .files = {"**.js", "**.mjs", "**.cjs"},
          .series_parts = 1,
          .conda = {"nodejs"},
          .question = {"{program}", "-e", node_question},
          .command = {"{flags}", "{file}"},
          .shelves = {{"NVM_DIR", "~/.nvm", "versions/node/*/bin"},
                      {"FNM_DIR", "{data}/fnm", "node-versions/*/installation/bin"},
                      {"VOLTA_HOME", "~/.volta", "tools/image/node/*/bin"},
                      {"NODENV_ROOT", "~/.nodenv", "versions/*/bin"},
                      {"N_PREFIX", "/usr/local", "n/versions/node/*/bin"},
                      {"ASDF_DATA_DIR", "~/.asdf", "installs/nodejs/*/bin"}},
          .shim = "volta-shim",
          .masks = {"internals"},
          .adapter_for = blocking_node};
}

Family ruby_family() {
  return {.name = "ruby",
          .title = "Ruby",
          .programs = {"ruby"},
          .files = {"**.rb"},
          .conda = {"ruby"},
          .question = {"{program}", "-e", ruby_question},
          .command = {"{flags}", "{file}"},
          .numbered_program = "ruby{}",
          .shelves = {{"RBENV_ROOT", "~/.rbenv", "versions/*/bin"},
                      {"rvm_path", "~/.rvm", "rubies/*/bin"},
                      {nullptr, "~/.rubies", "*/bin"},
                      {nullptr, "/opt/rubies", "*/bin"}},
          .masks = {"pointer", "internals"},
          .adapter_for = unbuffered_ruby};
}

// With a seed other than 0, Perl would also shuffle keys, and not alike in every attempt.
// $| unbuffers stdout. -M takes any code after a module's name, and `use 5` loads nothing.
Family perl_family() {
  return {.name = "perl",
          .title = "Perl",
          .programs = {"perl"},
          .files = {"**.pl"},
          .conda = {"perl"},
          .question = {"{program}", "-e", perl_question},
          .command = {"{flags}", "{file}"},
          .shelves = {{"PERLBREW_ROOT", "~/perl5/perlbrew", "perls/*/bin"},
                      {"PLENV_ROOT", "~/.plenv", "versions/*/bin"}},
          .environment = {{"PERL_HASH_SEED", "0"}, {"PERL_PERTURB_KEYS", "0"}, {"PERL5OPT", "-M5;$|=1"}},
          .masks = {"internals"},
          .vary = vary_perl};
}

Family php_family() {
  return {.name = "php",
          .title = "PHP",
          .programs = {"php"},
          .files = {"**.php"},
          .conda = {"php"},
          .question = {"{program}", "-r", php_question},
          .command = {"{flags}", "{file}"},
          .numbered_program = "php{}",
          .shelves = {{"PHPENV_ROOT", "~/.phpenv", "versions/*/bin"},
                      {"PHPBREW_ROOT", "~/.phpbrew", "php/*/bin"}},
          .adapter_for = uniform_php};
}

}  // namespace labrun

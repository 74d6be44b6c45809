#include "lab/chores.hpp"

#include <fmt/format.h>

#include "base/regex.hpp"
#include "base/walk.hpp"

namespace labrun {
namespace {

constexpr std::string_view only_chores = "deploy(ment)?|provision|uninstall|entrypoint|reboot";
constexpr std::string_view usual_chores =
    "release|publish|upload|install|setup|bootstrap|configure|build|migrat(e|ions?)|upgrade|backup|restore|"
    "clean(up)?|destroy|purge|wipe|manage";
constexpr std::string_view also_of_data = "push|sync|update|reset|delete|remove|rm|drop|kill|(re)?start|stop";

bool can_change_things(std::string_view source) {
  static const Regex means(
      R"((?m)(^|[;&|(`]|\b(then|do|else|exec|xargs))[ \t]*(\S*/)?)"
      R"((rm|rmdir|mv|cp|dd|ssh|scp|rsync|git|gh|curl|wget|sudo|docker|podman|kubectl|helm|terraform|aws|gcloud|az)"
      R"(|make|cmake|npm|yarn|pip3?|twine|cargo|apt(-get)?|systemctl|service|p?kill(all)?|psql|mysql|redis-cli|\S+\.sh))"
      R"([ \t]+[^=\s]|\s-delete\b|\b(subprocess|child_process|shutil|os\.(system|remove|unlink|rename|replace|exec\w+))"
      R"(|unlink(Sync)?\(|rmSync|requests|urllib|httpx|fetch\(|boto3|paramiko|psycopg\d?|pymysql|pymongo|redis|sqlalchemy|django)\b)");
  return means.found_in(source);
}

}  // namespace

// `remove_duplicates.py` is an example, and `remove_old_logs.sh` is none. Only the source tells them apart.
bool is_a_chore(std::string_view path, std::string_view source) {
  static const Regex by_name(
      fmt::format("(?i)(^|[^a-z])({})([^a-z]|$)|(^|/)[^a-z/]*({})[^a-z/]*$", only_chores, usual_chores));
  static const Regex has_verb(fmt::format("(?i)(^|[^a-z])({}|{})([^a-z]|$)", usual_chores, also_of_data));
  return by_name.found_in(without_extension(path)) || (has_verb.found_in(path) && can_change_things(source));
}

}  // namespace labrun

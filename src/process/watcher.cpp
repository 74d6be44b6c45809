#include "process/watcher.hpp"

#include <sys/inotify.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <cstring>
#include <map>
#include <utility>

#include "base/error.hpp"

namespace labrun {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;

// One save is a burst of events. It is over after a pause, or when it has gone on for too long.
constexpr auto pause_time = 15ms;
constexpr auto longest_burst = 500ms;

constexpr std::uint32_t wanted_events =
    IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

}  // namespace

class Watcher::Events {
 public:
  explicit Events(std::function<bool(const fs::path&)> enters) : enters_(std::move(enters)) {
    const int descriptor = ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (descriptor < 0)
      fail("cannot watch files: {}; see fs.inotify.max_user_instances", std::strerror(errno));
    stream_.assign(descriptor);
  }

  void add_tree(const fs::path& folder) {
    Folder* const watched = add_folder(folder);
    if (watched == nullptr || std::exchange(watched->is_whole, true)) return;
    for (const auto& entry : list_folder(watched->path)) add_subtree(entry);
  }

  void add_file(const fs::path& file) {
    if (Folder* const watched = add_folder(file.parent_path())) watched->names.insert(file.filename());
  }

  std::set<fs::path> take() {
    read_events();
    const auto limit = std::chrono::steady_clock::now() + longest_burst;
    while (!is_new_.empty() && std::chrono::steady_clock::now() < limit && await(pause_time)) read_events();
    std::set<fs::path> changed;
    for (const auto& [path, is_new] : std::exchange(is_new_, {})) {
      if (!is_new || is_there(path)) changed.insert(path);
    }
    return changed;
  }

  // Returns whether there are events.
  bool await(std::chrono::milliseconds patience) {
    if (!std::exchange(is_awaiting_, true))
      stream_.async_wait(asio::posix::stream_descriptor::wait_read, [this](auto) { is_awaiting_ = false; });
    io_.restart();
    return io_.run_one_for(patience) > 0;
  }

 private:
  struct Folder {
    fs::path path;
    bool is_whole = false;
    std::set<fs::path> names;  // the files that matter, if not all do
  };

  Folder* add_folder(const fs::path& folder) {
    const int watch =
        ::inotify_add_watch(stream_.native_handle(), folder.c_str(), wanted_events | IN_ONLYDIR);
    if (watch < 0 && errno == ENOSPC)
      fail("cannot watch {}: there are more folders than fs.inotify.max_user_watches allows",
           folder.string());
    if (watch < 0) return nullptr;
    const auto [known, is_new] = folders_.try_emplace(watch);
    if (std::error_code ignored; is_new) known->second.path = fs::weakly_canonical(folder, ignored);
    return &known->second;
  }

  // Returns whether the path matters.
  bool add_subtree(const fs::path& path) {
    if (std::error_code ignored; !fs::is_directory(path, ignored)) return true;
    if (!enters_(path)) return false;
    add_tree(path);
    return true;
  }

  // The watches below a folder that has moved would go on under their old names.
  void forget(const fs::path& tree) {
    std::erase_if(folders_, [&](const auto& watched) {
      return is_inside(watched.second.path, tree) &&
             (::inotify_rm_watch(stream_.native_handle(), watched.first), true);
    });
  }

  void start_afresh() {
    for (auto& [watch, folder] : std::exchange(folders_, {})) {
      for (const auto& name : folder.names) add_file(folder.path / name);
      if (!folder.is_whole) continue;
      add_tree(folder.path);
      is_new_[folder.path] = false;
    }
  }

  void note(const inotify_event& event, const char* name) {
    if ((event.mask & IN_Q_OVERFLOW) != 0) return start_afresh();
    const auto found = folders_.find(event.wd);
    if (found == folders_.end()) return;
    const Folder& folder = found->second;
    if ((event.mask & (IN_DELETE_SELF | IN_MOVE_SELF)) != 0)
      return forget(is_new_.try_emplace(folder.path, false).first->first);
    if (event.len == 0 || (!folder.is_whole && !folder.names.contains(name))) return;
    const fs::path path = folder.path / name;
    const bool is_folder = (event.mask & IN_ISDIR) != 0;
    if (is_folder && (event.mask & IN_MOVED_FROM) != 0) forget(path);
    if (is_folder && (event.mask & IN_ATTRIB) != 0) return;
    if (add_subtree(path)) is_new_.try_emplace(path, (event.mask & IN_CREATE) != 0);
  }

  void read_events() {
    std::array<char, 16384> buffer{};
    for (ssize_t size = 0; (size = ::read(stream_.native_handle(), buffer.data(), buffer.size())) > 0;) {
      inotify_event event{};
      for (const char* at = buffer.data(); at < buffer.data() + size; at += sizeof event + event.len) {
        std::memcpy(&event, at, sizeof event);
        note(event, at + sizeof event);
      }
    }
  }

  std::function<bool(const fs::path&)> enters_;
  asio::io_context io_{1};
  asio::posix::stream_descriptor stream_{io_};
  bool is_awaiting_ = false;
  std::map<int, Folder> folders_;
  std::map<fs::path, bool> is_new_;  // for each path that has changed
};

Watcher::Watcher(std::function<bool(const fs::path&)> enters)
    : events_(std::make_unique<Events>(std::move(enters))) {}

Watcher::~Watcher() = default;

void Watcher::add_tree(const fs::path& folder) {
  events_->add_tree(folder);
}

void Watcher::add_file(const fs::path& file) {
  events_->add_file(file);
}

std::set<fs::path> Watcher::take() {
  return events_->take();
}

std::set<fs::path> Watcher::wait() {
  for (;; events_->await(24h)) {
    if (auto changed = take(); !changed.empty()) return changed;
  }
}

fs::path real_name(const fs::path& file) {
  std::error_code ignored;
  return fs::weakly_canonical(file.parent_path(), ignored) / file.filename();
}

}  // namespace labrun

#include "support/browser.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>

#include <array>

#include "base/error.hpp"
#include "site/html.hpp"

namespace labrun {

using Json = nlohmann::json;

Browser::Browser(const fs::path& chromium) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail("cannot make a socket pair");
  socket_ = Descriptor(ends[0]);
  {
    const Descriptor theirs(ends[1]);
    ::fcntl(theirs.get(), F_SETFD, 0);
    // Chromium reads commands from descriptor 3, and answers on 4. As root it starts only without its
    // sandbox.
    const std::string command = fmt::format(
        R"(exec "$0" --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking )"
        R"(--disable-component-update --disable-sync --disable-smooth-scrolling --user-data-dir="$HOME/data" )"
        R"(--remote-debugging-pipe {} about:blank 3<&{} 4>&3)",
        ::geteuid() == 0 ? "--no-sandbox" : "", theirs.get());
    process_.emplace(Arguments{"/bin/bash", "-c", command, chromium},
                     std::map<std::string, std::string>{{"PATH", "/usr/bin:/bin"}, {"HOME", profile_.path()}},
                     profile_.path(), "");
  }
  const Json tab = call("Target.createTarget", {{"url", "about:blank"}});
  session_ = call("Target.attachToTarget", {{"targetId", tab["targetId"]}, {"flatten", true}})["sessionId"];
  call("Page.enable");
  call("Network.enable");
}

// Chromium ends when its commands do.
Browser::~Browser() {
  socket_ = Descriptor();
  if (process_) process_->wait();
}

Json Browser::receive() {
  while (unread_.find('\0') == std::string::npos) {
    std::array<char, 65536> buffer{};
    const auto size = ::read(socket_.get(), buffer.data(), buffer.size());
    if (size <= 0) {
      const std::string said = process_->wait().err;
      process_.reset();
      fail("Chromium has ended: {}", said);
    }
    unread_.append(buffer.data(), static_cast<std::size_t>(size));
  }
  Json message = Json::parse(unread_.substr(0, unread_.find('\0')));
  unread_.erase(0, unread_.find('\0') + 1);
  if (message["method"] == "Page.loadEventFired") ++loads_;
  if (message["method"] == "Network.requestWillBeSent")
    requests_.push_back(message["params"]["request"]["url"]);
  return message;
}

Json Browser::call(const std::string& method, const Json& parameters) {
  Json command = {{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) command["sessionId"] = session_;
  const std::string bytes = command.dump() + '\0';
  ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  Json answer;
  while (answer["id"] != calls_) answer = receive();
  if (answer.contains("error")) fail("{}: {}", method, answer["error"].dump());
  return answer["result"];
}

void Browser::set_screen(int width, bool dark) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", 700}, {"deviceScaleFactor", 1}, {"mobile", false}});
  const Json scheme = {{"name", "prefers-color-scheme"}, {"value", dark ? "dark" : "light"}};
  call("Emulation.setEmulatedMedia", {{"features", Json::array({scheme})}});
}

void Browser::open(const fs::path& file, const std::string& fragment) {
  const Json result =
      call("Page.navigate", {{"url", "file://" + link_between("", file.native()) + fragment}});
  if (result.contains("errorText")) fail("cannot open {}: {}", file.string(), result["errorText"].dump());
  evaluate(
      "document.readyState == 'complete' || new Promise(done => addEventListener('load', () => done()))");
}

void Browser::follow(const std::string& link) {
  evaluate("new Promise(done => setTimeout(done))");  // so that this page's own load has been counted
  const int before = loads_;
  evaluate("(link => { link.href; setTimeout(() => link.click()); })(" + link + ")");
  while (loads_ == before) receive();
}

void Browser::press(const std::string& key, int code) {
  for (const char* type : {"rawKeyDown", "keyUp"})
    call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}, {"windowsVirtualKeyCode", code}});
}

Json Browser::evaluate(const std::string& expression) {
  const std::string script = "(($, $$) => " + expression +
                             ")(s => document.querySelector(s), s => [...document.querySelectorAll(s)])";
  Json result =
      call("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}, {"awaitPromise", true}});
  if (result.contains("exceptionDetails")) fail("{}: {}", expression, result["exceptionDetails"].dump());
  return result["result"]["value"];
}

}  // namespace labrun

// One headless Chromium with one tab, driven through its DevTools protocol.
#pragma once

#include <optional>
#include <string>

#include "support/sandbox.hpp"

namespace labrun {

// Each call waits for its answer, and throws if there is an error or the browser is gone.
class Browser {
 public:
  explicit Browser(const fs::path& chromium);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  void set_screen(int width, bool dark);
  void open(const fs::path& file, const std::string& fragment = "");

  // Clicks the link that a JavaScript expression gives, and waits for the other page that it leads to.
  void follow(const std::string& link);

  // As from a keyboard: "Tab" is 9, and "ArrowRight" is 39.
  void press(const std::string& key, int code);

  // The value of a JavaScript expression, or of its promise. It can use $ and $$ to find elements.
  nlohmann::json evaluate(const std::string& expression);

  // The addresses that the pages have asked for so far.
  const std::vector<std::string>& requests() const { return requests_; }

 private:
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());
  nlohmann::json receive();

  TemporaryFolder profile_;
  Descriptor socket_;
  std::optional<Running> process_;
  std::string unread_;
  std::string session_;
  std::vector<std::string> requests_;
  int calls_ = 0;
  int loads_ = 0;
};

}  // namespace labrun

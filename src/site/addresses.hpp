#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "site/site.hpp"

namespace labrun {

// Turns the addresses that an article gives into those that its page uses.
class Addresses {
 public:
  Addresses(const Site& site, std::string article, SiteFiles& images)
      : site_(site), article_(std::move(article)), images_(images) {}

  // Nothing unless it leads to the web, to a page of the site, or to a file in the lab's repository.
  std::optional<std::string> link(std::string_view address) const;

  // Nothing unless it is a picture in the lab, which is then added to the images.
  std::optional<std::string> image(std::string_view address);

 private:
  std::string file_at(std::string_view address) const;

  const Site& site_;
  std::string article_;
  SiteFiles& images_;
};

}  // namespace labrun

#pragma once

#include <memory>
#include <string>

#include "base/descriptor.hpp"

namespace labrun {

// A text that is needed later. A long one waits in a nameless temporary file, and not in memory.
class ParkedText {
 public:
  ParkedText() = default;
  explicit ParkedText(std::string text);

  std::size_t size() const { return size_; }
  std::string load() const;

 private:
  std::size_t size_ = 0;
  std::string text_;
  std::shared_ptr<const Descriptor> file_;  // one serves all the texts that are parked at a time
  off_t offset_ = 0;
};

}  // namespace labrun

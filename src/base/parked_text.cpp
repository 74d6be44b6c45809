#include "base/parked_text.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "base/files.hpp"

namespace labrun {
namespace {

constexpr std::size_t longest_in_memory = mebibyte / 16;

std::shared_ptr<const Descriptor> shared_file() {
  static std::weak_ptr<const Descriptor> open;
  if (auto file = open.lock()) return file;
  std::string name = fs::temp_directory_path() / "labrun-XXXXXX";
  auto file = std::make_shared<const Descriptor>(::mkostemp(name.data(), O_CLOEXEC));
  ::unlink(name.c_str());
  open = file;
  return file;
}

}  // namespace

ParkedText::ParkedText(std::string text) : size_(text.size()) {
  if (size_ <= longest_in_memory) {
    text_ = std::move(text);
    return;
  }
  file_ = shared_file();
  offset_ = ::lseek(file_->get(), 0, SEEK_END);
  if (!write_all(file_->get(), text)) fail("cannot write a temporary file: {}", std::strerror(errno));
}

std::string ParkedText::load() const {
  if (!file_) return text_;
  std::string text(size_, '\0');
  if (::pread(file_->get(), text.data(), size_, offset_) != static_cast<ssize_t>(size_)) {
    fail("cannot read a temporary file: {}", std::strerror(errno));
  }
  return text;
}

}  // namespace labrun

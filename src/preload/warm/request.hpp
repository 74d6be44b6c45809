// A request as a parent receives it.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "protocol.hpp"

namespace labrun::warm {

class Request {
 public:
  // Waits for the next. False once the engine has hung up.
  bool receive() {
    iovec body{text_.data(), text_.size()};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof descriptors_)> control{};
    msghdr message{nullptr, 0, &body, 1, control.data(), control.size(), 0};
    const ssize_t size = TEMP_FAILURE_RETRY(recvmsg(request_descriptor, &message, 0));
    const cmsghdr* rights = size > 0 ? CMSG_FIRSTHDR(&message) : nullptr;
    if (rights == nullptr) return false;
    size_ = static_cast<std::size_t>(size);
    descriptors_.fill(-1);
    std::memcpy(descriptors_.data(), CMSG_DATA(rights), rights->cmsg_len - CMSG_LEN(0));
    return true;
  }

  template <class Use>
  void each(Field field, Use use) {
    for (char* at = text_.data(); at < text_.data() + size_; at += std::strlen(at) + 1) {
      if (*at == static_cast<char>(field)) use(at + 1);
    }
  }

  // Null if there is none.
  const char* first(Field field) {
    const char* found = nullptr;
    each(field, [&](const char* value) { found = found == nullptr ? value : found; });
    return found;
  }

  int descriptor(std::size_t place) const { return descriptors_[place]; }

  void close_descriptors() const {
    for (const int fd : descriptors_) {
      if (fd >= 0) close(fd);
    }
  }

 private:
  std::array<char, longest_request> text_{};
  std::size_t size_ = 0;
  std::array<int, carried_count> descriptors_{};
};

}  // namespace labrun::warm

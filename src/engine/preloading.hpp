// How the libraries of the shortcuts, and the pages that they share with the engine, reach a child.
#pragma once

#include <sys/mman.h>

#include <cerrno>
#include <cstring>
#include <string>

#include "base/descriptor.hpp"
#include "base/error.hpp"

namespace labrun {

// A name by which a child can open one of labrun's descriptors.
std::string name_for_children(const Descriptor& descriptor);

// Names for LD_PRELOAD. Empty if a child could not load the library.
const std::string& clock_library();
const std::string& warm_library();

template <typename Page>
class SharedPage {
 public:
  explicit SharedPage(const Page& page) : file_(::memfd_create("labrun", MFD_CLOEXEC)) {
    if (!file_ || ::write(file_.get(), &page, sizeof page) != sizeof page) {
      fail("cannot share memory with a probe: {}", std::strerror(errno));
    }
  }

  const Descriptor& file() const { return file_; }

  // As if no library had touched it, if it cannot be read.
  Page read() const {
    Page page{};
    return ::pread(file_.get(), &page, sizeof page, 0) == sizeof page ? page : Page{};
  }

 private:
  Descriptor file_;
};

}  // namespace labrun

#include "article_property.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  labrun::examine_article("a.mdx", {data, data + size});
  return 0;
}

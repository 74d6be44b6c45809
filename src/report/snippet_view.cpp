#include "report/snippet_view.hpp"

#include <fmt/format.h>

namespace labrun {

std::string snippet_details(const Result& result) {
  const auto& snippet = result.job->probe->snippet;
  return snippet && is_failure(result.status)
             ? fmt::format("the snippet is at {}:{}\n", snippet->article, snippet->line)
             : "";
}

}  // namespace labrun

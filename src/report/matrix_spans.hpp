#pragma once

#include <string>
#include <vector>

#include "base/strings.hpp"
#include "engine/matrix.hpp"

namespace labrun {

// Neighbouring columns that have one value.
struct Span {
  std::size_t first;
  std::size_t last;
};

template <typename Same>
std::vector<Span> spans_where(std::size_t columns, Same same_as_previous) {
  std::vector<Span> spans;
  for (std::size_t column = 0; column < columns; ++column) {
    if (column == 0 || !same_as_previous(column)) spans.push_back({column, column});
    spans.back().last = column;
  }
  return spans;
}

inline std::string names_in(const Matrix& matrix, Span span) {
  return join({matrix.columns.begin() + static_cast<long>(span.first),
               matrix.columns.begin() + static_cast<long>(span.last) + 1});
}

}  // namespace labrun

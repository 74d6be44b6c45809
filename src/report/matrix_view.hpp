#pragma once

#include <string>

#include "engine/matrix.hpp"
#include "report/style.hpp"

namespace labrun {

// Fits `width` columns. Neighbours with equal values share a cell.
std::string matrix_text(const Matrix& matrix, std::size_t width, const Style& style);

}  // namespace labrun

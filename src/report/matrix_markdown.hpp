#pragma once

#include <string>

#include "article/content.hpp"
#include "article/quote.hpp"
#include "engine/matrix.hpp"
#include "lab/words.hpp"

namespace labrun {

// As an article shows it, in any format. Neighbours that agree in every row share a column.
Content matrix_content(const Matrix& matrix, MatrixRows rows, const Words& words);

std::string matrix_markdown(const Matrix& matrix, const Words& words = {});

}  // namespace labrun

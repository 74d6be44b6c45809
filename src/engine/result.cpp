#include "engine/result.hpp"

#include "base/unicode.hpp"
#include "engine/attempt.hpp"

namespace labrun {
namespace {

std::string last_lines(std::string_view text) {
  constexpr std::size_t most_lines = 20;
  constexpr std::size_t most_bytes = 4000;
  std::size_t start = text.size();
  for (std::size_t i = 0; i < most_lines && start > 0; ++i) start = text.substr(0, start - 1).rfind('\n') + 1;
  if (text.size() - start > most_bytes) start = character_start(text, text.size() - most_bytes);
  return (start > 0 ? "…\n" : "") + std::string(text.substr(start));
}

}  // namespace

void take_failure(Result& result, const Attempt& attempt) {
  result.status = attempt.failure->status;
  result.message = attempt.failure->message;
  result.remedy = attempt.remedy;
  result.tail = last_lines(attempt.form.text);
}

Result foregone_result(const Job& job) {
  Result result;
  result.job = &job;
  result.status = job.foregone->status;
  result.message = job.foregone->message;
  return result;
}

}  // namespace labrun

// Reads a kernel clock through fopen, whose open happens inside libc.
#include <unistd.h>

#include "../_timing.hpp"

namespace {

long uptime_ms() {
  char text[64] = {};
  FILE* stream = std::fopen("/proc/uptime", "r");
  if (stream == nullptr || std::fgets(text, sizeof text, stream) == nullptr) std::abort();
  std::fclose(stream);
  return static_cast<long>(std::strtod(text, nullptr) * 1000);
}

}  // namespace

int main() {
  const long start = uptime_ms();
  usleep(delay_ms() * 1000);
  report(uptime_ms() - start);
}

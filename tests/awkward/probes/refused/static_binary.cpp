// Linked statically, so no library can be preloaded. It would fail if an unguarded attempt had run first.
#include <sys/stat.h>
#include <unistd.h>

#include "../_timing.hpp"

int main() {
  timed([] { usleep(delay_ms() * 1000); });
  return mkdir("once", 0700) == 0 ? 0 : 1;
}

// With a count that the compiler cannot see, _FORTIFY_SOURCE turns these into __poll_chk and __ppoll_chk.
#include <poll.h>

#include "../_timing.hpp"

int main(int count, char** /*arguments*/) {
  pollfd nothing[] = {{-1, POLLIN, 0}};
  const timespec half = milliseconds(delay_ms() / 2);
  timed([&] {
    poll(nothing, count, delay_ms() / 2);
    ppoll(nothing, count, &half, nullptr);
  });
}

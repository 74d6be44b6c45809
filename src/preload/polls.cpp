// Wrappers for the waits on descriptors. Apart from its output, every descriptor that the probe can hold is
// a file or is its own, so one that is not ready now stays so until a timer fires.
#include <sys/epoll.h>
#include <sys/select.h>

#include <csignal>
#include <span>

#include "attempt.hpp"
#include "libc.hpp"
#include "timers.hpp"

namespace labrun::clock {
namespace {

Nanos from_milliseconds(int timeout) {
  return timeout < 0 ? never : timeout * millisecond;
}

Nanos from_timespec(const timespec* timeout) {
  if (timeout == nullptr) return never;
  if (!is_valid(*timeout)) give_up("waits with an invalid timeout");
  return to_nanos(*timeout);
}

// The kernel lets a poll run 0.1% over, so that it can serve several timers at once.
Nanos with_slack(Nanos timeout) {
  return timeout == 0 ? 0 : plus(timeout, std::clamp(timeout / 1000, timer_slack, 100 * millisecond));
}

// A wait's own signal mask matters only to a signal that is already pending, since none can arrive.
void check_mask(const sigset_t* mask) {
  if (mask == nullptr) return;
  sigset_t pending{};
  sigpending(&pending);
  if (sigisemptyset(&pending) == 0) give_up("waits with a signal pending");
}

// Room in the output pipe comes from the engine, in real time, and the probe may be waiting for it.
void let_output_drain() {
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    pollfd writable{fd, POLLOUT, 0};
    if (kernel_poll(&writable, 1, 1) == 0) give_up("waits while its output is blocked");
  }
}

// Asks `count_ready` now and after each timer, until it returns other than 0 or the timeout has passed.
template <class Check>
int wait_for(Nanos timeout, Check count_ready) {
  const Nanos deadline = plus(elapsed(), with_slack(timeout));
  if (timeout != 0) let_output_drain();
  for (;;) {
    const Nanos now = catch_up();
    const int ready = count_ready();
    if (ready != 0 || now >= deadline) return ready;
    skip_to(std::min(deadline, plus(next_timer(), timer_slack)));
  }
}

int wait_in_poll(pollfd* fds, nfds_t count, Nanos timeout) {
  return wait_for(timeout, [&] { return kernel_poll(fds, count); });
}

int wait_in_epoll(int epoll, epoll_event* events, int capacity, Nanos timeout) {
  return wait_for(timeout, [&] {
    return static_cast<int>(
        LABRUN_REAL(syscall)(SYS_epoll_pwait, epoll, events, capacity, 0, nullptr, permit(SYS_epoll_pwait)));
  });
}

// One of select's three sets, with its meaning in poll's terms.
struct Interest {
  fd_set* set;
  short events;
  short met_by;

  bool has(int fd) const { return set != nullptr && FD_ISSET(fd, set); }
};

// select goes through poll, as its own system call has no spare argument for a permit.
int wait_in_select(int limit, fd_set* readable, fd_set* writable, fd_set* urgent, Nanos timeout) {
  if (limit < 0) return fail(EINVAL);
  if (limit > FD_SETSIZE) give_up("selects on too many descriptors");
  const Interest interests[] = {{readable, POLLIN, POLLIN | POLLHUP | POLLERR},
                                {writable, POLLOUT, POLLOUT | POLLERR},
                                {urgent, POLLPRI, POLLPRI}};
  std::array<pollfd, FD_SETSIZE> storage;
  std::size_t count = 0;
  for (int fd = 0; fd < limit; ++fd) {
    int events = 0;
    for (const Interest& interest : interests) events |= interest.has(fd) ? interest.events : 0;
    if (events != 0) storage[count++] = {fd, static_cast<short>(events), 0};
  }
  const std::span fds(storage.data(), count);

  const int ready = wait_for(timeout, [&] {
    if (kernel_poll(fds.data(), fds.size()) < 0) return -1;
    int met = 0;
    for (const pollfd& entry : fds) {
      if ((entry.revents & POLLNVAL) != 0) return fail(EBADF);
      for (const Interest& interest : interests) {
        if (interest.has(entry.fd) && (entry.revents & interest.met_by) != 0) ++met;
      }
    }
    return met;
  });
  if (ready < 0) return ready;

  for (const pollfd& entry : fds) {
    for (const Interest& interest : interests) {
      if (interest.has(entry.fd) && (entry.revents & interest.met_by) == 0) FD_CLR(entry.fd, interest.set);
    }
  }
  return ready;
}

// A read that would block is a wait too: for a timer, or else for ever.
void wait_to_read(int fd) {
  if (next_timer() != never) catch_up();
  pollfd readable{fd, POLLIN, 0};
  if (fd < 0 || kernel_poll(&readable, 1) != 0) return;
  const int flags = fcntl(fd, F_GETFL);
  if ((flags & O_NONBLOCK) == 0 && (flags & O_ACCMODE) != O_WRONLY) wait_in_poll(&readable, 1, never);
}

// The test that a _FORTIFY_SOURCE form makes. A real run will show the abort.
void check_fits(std::size_t wanted, std::size_t room) {
  if (wanted > room) give_up("overflows a buffer");
}

}  // namespace

LABRUN_WRAPPER int poll(pollfd* fds, nfds_t count, int timeout) {
  return wait_in_poll(fds, count, from_milliseconds(timeout));
}

LABRUN_WRAPPER int ppoll(pollfd* fds, nfds_t count, const timespec* timeout, const sigset_t* mask) {
  check_mask(mask);
  return wait_in_poll(fds, count, from_timespec(timeout));
}

LABRUN_WRAPPER int __poll_chk(pollfd* fds, nfds_t count, int timeout, std::size_t room) {
  check_fits(count, room / sizeof *fds);
  return poll(fds, count, timeout);
}

LABRUN_WRAPPER int __ppoll_chk(pollfd* fds, nfds_t count, const timespec* timeout, const sigset_t* mask,
                               std::size_t room) {
  check_fits(count, room / sizeof *fds);
  return ppoll(fds, count, timeout, mask);
}

LABRUN_WRAPPER int epoll_wait(int epoll, epoll_event* events, int capacity, int timeout) {
  return wait_in_epoll(epoll, events, capacity, from_milliseconds(timeout));
}

LABRUN_WRAPPER int epoll_pwait(int epoll, epoll_event* events, int capacity, int timeout,
                               const sigset_t* mask) {
  check_mask(mask);
  return wait_in_epoll(epoll, events, capacity, from_milliseconds(timeout));
}

LABRUN_WRAPPER int epoll_pwait2(int epoll, epoll_event* events, int capacity, const timespec* timeout,
                                const sigset_t* mask) {
  check_mask(mask);
  return wait_in_epoll(epoll, events, capacity, from_timespec(timeout));
}

LABRUN_WRAPPER int select(int limit, fd_set* readable, fd_set* writable, fd_set* urgent, timeval* timeout) {
  if (timeout == nullptr) return wait_in_select(limit, readable, writable, urgent, never);
  if (timeout->tv_sec < 0 || timeout->tv_usec < 0) return fail(EINVAL);

  const Nanos duration = plus(to_nanos({timeout->tv_sec, 0}), timeout->tv_usec * microsecond);
  const Nanos deadline = plus(elapsed(), duration);
  const int ready = wait_in_select(limit, readable, writable, urgent, duration);
  // Linux reports the time that was left.
  const timespec left = to_timespec(std::max<Nanos>(0, deadline - elapsed()));
  *timeout = {left.tv_sec, static_cast<suseconds_t>(left.tv_nsec / microsecond)};
  return ready;
}

LABRUN_WRAPPER int pselect(int limit, fd_set* readable, fd_set* writable, fd_set* urgent,
                           const timespec* timeout, const sigset_t* mask) {
  check_mask(mask);
  return wait_in_select(limit, readable, writable, urgent, from_timespec(timeout));
}

LABRUN_WRAPPER ssize_t read(int fd, void* buffer, std::size_t size) {
  if (size != 0) wait_to_read(fd);
  return LABRUN_REAL(read)(fd, buffer, size);
}

LABRUN_WRAPPER ssize_t __read_chk(int fd, void* buffer, std::size_t size, std::size_t room) {
  check_fits(size, room);
  return read(fd, buffer, size);
}

}  // namespace labrun::clock

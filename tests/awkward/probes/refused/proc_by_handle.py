"""Opens /proc with libc's own function, only once the wait is over."""

import ctypes
import os
import time

from _timing import DELAY, report

start = time.clock_gettime(time.CLOCK_BOOTTIME)
time.sleep(DELAY)
uptime = ctypes.CDLL("libc.so.6").open(b"/proc/uptime", os.O_RDONLY | os.O_CLOEXEC)
report(float(os.read(uptime, 100).split()[0]) - start)

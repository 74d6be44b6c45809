"""Opens /proc with libc's own function before the wait, and reads it afterwards."""

import ctypes
import os
import time

from _timing import DELAY, timed

uptime = ctypes.CDLL("libc.so.6").open(b"/proc/uptime", os.O_RDONLY)
with timed(lambda: float(os.pread(uptime, 100, 0).split()[0])):
    time.sleep(DELAY)

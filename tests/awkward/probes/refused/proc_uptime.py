"""Reads a kernel clock through a descriptor that it opened before the sleep."""

import os
import time

from _timing import DELAY, timed

uptime = os.open("/proc/uptime", os.O_RDONLY)
with timed(lambda: float(os.pread(uptime, 100, 0).split()[0])):
    time.sleep(DELAY)

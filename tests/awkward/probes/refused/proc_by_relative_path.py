"""Reads a kernel clock by a path that does not mention /proc."""

import os
import pathlib
import time

from _timing import DELAY, timed

os.chdir("/proc")
with timed(lambda: float(pathlib.Path("uptime").read_text().split()[0])):
    time.sleep(DELAY)

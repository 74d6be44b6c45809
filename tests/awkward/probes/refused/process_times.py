"""Reads the kernel's tick counter."""

import os
import time

from _timing import DELAY, timed

with timed(lambda: os.times().elapsed):
    time.sleep(DELAY)

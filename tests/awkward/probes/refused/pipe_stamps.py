"""Tells the time from the stamp that the kernel puts on a new pipe."""

import os
import time

from _timing import DELAY, timed

with timed(lambda: os.fstat(os.pipe()[0]).st_mtime):
    time.sleep(DELAY)

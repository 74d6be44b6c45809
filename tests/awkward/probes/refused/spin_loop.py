"""Spins on the clock, and would get through fewer rounds on one that is dearer to read."""

import time

from _timing import DELAY, timed

with timed():
    end = time.monotonic() + DELAY
    while time.monotonic() < end:
        pass

"""Spins on the clock, which a frozen clock would never let end."""

import time

from _timing import DELAY, timed

with timed():
    end = time.monotonic() + DELAY
    while time.monotonic() < end:
        pass

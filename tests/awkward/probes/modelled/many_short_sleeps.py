"""Short sleeps add up."""

import time

from _timing import DELAY, timed

with timed():
    for _ in range(round(DELAY / 0.005)):
        time.sleep(0.005)

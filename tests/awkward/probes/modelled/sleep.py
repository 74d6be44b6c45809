"""A plain sleep."""

import time

from _timing import DELAY, timed

with timed():
    time.sleep(DELAY)

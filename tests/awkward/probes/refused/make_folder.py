"""Would fail if a discarded attempt had made the folder."""

import os
import time

from _timing import DELAY, timed

os.mkdir("once")
with timed():
    time.sleep(DELAY)

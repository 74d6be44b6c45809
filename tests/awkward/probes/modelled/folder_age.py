"""The clock is not behind a time that the kernel stamped before the run."""

import os
import time

from _timing import DELAY, timed

with timed(time.time):
    time.sleep(DELAY)
print("the folder is older than the sleep:", time.time() - os.stat(".").st_mtime >= DELAY)

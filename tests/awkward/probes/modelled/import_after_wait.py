"""Files and libraries are still found and read once a wait has been skipped."""

import faulthandler
import os
import time

from _timing import DELAY, timed

with timed():
    time.sleep(DELAY)
faulthandler.enable()
print(__import__("decimal").Decimal(1) / 8, os.path.exists("/absent"), len(os.urandom(4)))
print(time.get_clock_info("monotonic").resolution < 1, time.process_time() > 0)

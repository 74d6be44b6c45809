"""The time of day moves with the sleeps."""

import datetime
import time

from _timing import DELAY, timed

with timed(lambda: datetime.datetime.now().timestamp()):
    time.sleep(DELAY)

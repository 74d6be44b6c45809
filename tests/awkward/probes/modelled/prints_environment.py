"""The library leaves no trace in the environment or among the signal handlers."""

import os
import signal
import time

from _timing import DELAY, timed

print(os.environ.get("LD_PRELOAD"), os.environ.get("LABRUN_CLOCK_PAGE"))
print(signal.getsignal(signal.SIGSYS) == signal.SIG_DFL)
with timed():
    time.sleep(DELAY)

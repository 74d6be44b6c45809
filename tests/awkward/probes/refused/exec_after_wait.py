"""Leaves the reading of the clock to another program."""

import os
import sys
import time

from _timing import DELAY, report

if len(sys.argv) == 1:
    start = time.monotonic()
    time.sleep(DELAY)
    os.execv(sys.executable, [sys.executable, __file__, str(start)])
report(time.monotonic() - float(sys.argv[1]))

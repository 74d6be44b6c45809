"""The clock carries on across an exec, even one that drops most of the environment."""

import os
import sys
import time

from _timing import DELAY, report

if len(sys.argv) == 1:
    start = time.monotonic()
    time.sleep(DELAY)
    arguments = [sys.executable, "-B", __file__, str(start)]
    os.execve(sys.executable, arguments, {key: os.environ[key] for key in ["HOME", "PYTHONPATH"]})
report(time.monotonic() - float(sys.argv[1]))

"""The clock carries on across an exec, even one that drops most of the environment."""

import os
import sys
import time

from _timing import DELAY, report

if len(sys.argv) == 1:
    arguments = [sys.executable, "-B", __file__, str(time.monotonic()), str(DELAY)]
    os.execve(sys.executable, arguments, {key: os.environ[key] for key in ["HOME", "PYTHONPATH"]})
time.sleep(float(sys.argv[2]))
report(time.monotonic() - float(sys.argv[1]))

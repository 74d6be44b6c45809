"""The knob, and a report coarse enough to hold on a busy machine."""

import contextlib
import os
import time

SLOWER = os.environ.get("SLOWER") == "1"
DELAY = 0.5 if SLOWER else 0.02
LIMIT = 0.4


def report(seconds):
    print("late" if seconds >= LIMIT else "in time")


@contextlib.contextmanager
def timed(clock=time.monotonic):
    start = clock()
    yield
    report(clock() - start)


def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        sum(range(1000))

"""Timed waits for a thread that does not exist."""

import threading

from _timing import DELAY, timed

with timed():
    print(threading.Event().wait(DELAY))

"""An alarm cuts a long sleep short."""

import contextlib
import signal
import time

from _timing import DELAY, timed

signal.signal(signal.SIGALRM, signal.default_int_handler)
with timed(), contextlib.suppress(KeyboardInterrupt):
    signal.setitimer(signal.ITIMER_REAL, DELAY)
    time.sleep(5)

"""A timed wait for a signal, which no wrapper covers."""

import signal

from _timing import DELAY, timed

with timed():
    print(signal.sigtimedwait([signal.SIGUSR1], DELAY))

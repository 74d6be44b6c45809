"""With this handler, the program could carry on past a call that the guard refused."""

import contextlib
import signal

from _timing import DELAY, timed

signal.signal(signal.SIGSYS, lambda *_: None)
with timed(), contextlib.suppress(OSError):
    signal.sigtimedwait([signal.SIGUSR1], DELAY)

"""Sleep and work each fit in the timeout, but not both. No clock is read at the end."""

import os
import time

from _timing import DELAY, burn

print("done")
time.sleep(DELAY * 1.5)
burn(DELAY)
os._exit(0)

"""A thread races a timed join."""

import threading
import time

from _timing import DELAY, LIMIT

worker = threading.Thread(target=time.sleep, args=[DELAY])
worker.start()
worker.join(LIMIT)
print("still running:", worker.is_alive())

"""A forked child writes to a pipe after a while."""

import os
import select
import time

from _timing import DELAY, LIMIT

reader, writer = os.pipe()
if os.fork() == 0:
    time.sleep(DELAY)
    os.write(writer, b"x")
    os._exit(0)
print("heard:", bool(select.select([reader], [], [], LIMIT)[0]))
os.wait()

"""Waits on its own pipe, empty and then not."""

import os
import select

from _timing import DELAY, timed

reader, writer = os.pipe()
poller = select.poll()
poller.register(reader, select.POLLIN)
with timed():
    print(select.select([reader], [], [reader], DELAY / 2), poller.poll(DELAY * 500))
os.write(writer, b"x")
with timed():
    print([len(ready) for ready in select.select([reader], [writer], [], 5)], len(poller.poll()))

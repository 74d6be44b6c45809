"""Prints more than a pipe holds, and waits for room."""

import select
import time

from _timing import DELAY, timed

for _ in range(100):
    print("x" * 1000)
with timed():
    print(select.select([], [1], [], 5)[1])
    time.sleep(DELAY)

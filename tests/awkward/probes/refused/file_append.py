"""Would count two lines if a discarded attempt had written one."""

import time

from _timing import DELAY, timed

with open("log", "a") as log:
    log.write("ran\n")
with open("log") as log:
    print("lines:", len(log.readlines()))
with timed():
    time.sleep(DELAY)

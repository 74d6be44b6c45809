"""Finds libc's own function, which asks the vDSO. A coarse clock needs no cycle counter."""

import ctypes
import faulthandler
import time

from _timing import DELAY, timed

MONOTONIC_COARSE = 6


def now():
    reading = (ctypes.c_long * 2)()
    ctypes.CDLL("libc.so.6").clock_gettime(MONOTONIC_COARSE, reading)
    return reading[0] + reading[1] / 1e9


faulthandler.enable()
with timed(now):
    time.sleep(DELAY)

"""Asks sysinfo, which counts whole seconds."""

import ctypes
import time

from _timing import SLOWER


def uptime():
    info = (ctypes.c_long * 32)()
    ctypes.CDLL("libc.so.6").sysinfo(info)
    return info[0]


start = uptime()
time.sleep(2 if SLOWER else 0.02)
print("late" if uptime() - start >= 2 else "in time")

"""Tells the time by the kernel's stamps on files."""

import pathlib
import time

from _timing import DELAY, timed


def stamp():
    path = pathlib.Path("stamp")
    path.touch()
    return path.stat().st_mtime


with timed(stamp):
    time.sleep(DELAY)

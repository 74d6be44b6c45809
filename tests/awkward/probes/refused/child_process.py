"""Waits for a child."""

import subprocess

from _timing import DELAY, timed

with timed():
    subprocess.run(["sleep", str(DELAY)], check=True)

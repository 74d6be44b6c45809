"""Leaves before the checks at exit."""

import os

print("leaving", flush=True)
os._exit(3)

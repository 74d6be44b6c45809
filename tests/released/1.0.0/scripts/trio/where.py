"""Prints a path in site-packages."""

import trio

print("trio  ", trio.__file__)

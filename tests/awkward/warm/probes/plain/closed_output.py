"""A flush that fails at exit changes the status."""

import sys


class Broken:
    def write(self, text):
        return len(text)

    def flush(self):
        raise OSError("cannot flush")

    def __repr__(self):
        return "the broken stream"


sys.stdout = Broken()

"""A module that was imported ahead still flushes at exit, after the probe's own handler."""

import logging


class Handler(logging.NullHandler):
    def flush(self):
        print("flushed by logging")


logging.root.addHandler(Handler())
__import__("atexit").register(print, "the probe's handler")

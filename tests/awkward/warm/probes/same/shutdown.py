"""Threads are joined, then exit handlers run, then finalisers."""

import atexit
import threading


class Noisy:
    def __init__(self, name):
        self.name, self.cycle = name, self

    def __del__(self):
        print("finalised", self.name)


def outlive_main():
    threading.main_thread().join()
    print("thread")


kept = Noisy("by a global")
threading.Thread.kept = Noisy("by the standard library")
atexit.register(print, "exit handler")
threading.Thread(target=outlive_main).start()
raise SystemExit(3)

"""The kernel remembers the parent's arguments."""

with open("/proc/self/cmdline") as arguments:
    print(arguments.read().split("\0"))

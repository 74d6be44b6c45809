"""The kernel times this wait, inside an ordinary recv."""

import contextlib
import socket
import struct

from _timing import DELAY, timed

ours, theirs = socket.socketpair()
ours.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", 0, int(DELAY * 1e6)))
with timed(), contextlib.suppress(BlockingIOError):
    ours.recv(1)

"""Talks to a listener of its own."""

import contextlib
import socket

from _timing import DELAY, timed

with (
    socket.create_server(("127.0.0.1", 0)) as listener,
    socket.create_connection(listener.getsockname(), timeout=DELAY) as client,
    timed(),
    contextlib.suppress(TimeoutError),
):
    client.recv(1)

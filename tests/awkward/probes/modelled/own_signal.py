"""Signals itself from a timer, and hears of it through the loop's socketpair."""

import asyncio
import os
import signal

from _timing import DELAY, timed


async def main():
    loop = asyncio.get_running_loop()
    heard = asyncio.Event()
    loop.add_signal_handler(signal.SIGUSR1, heard.set)
    loop.call_later(DELAY, os.kill, os.getpid(), signal.SIGUSR1)
    with timed():
        await heard.wait()


asyncio.run(main())

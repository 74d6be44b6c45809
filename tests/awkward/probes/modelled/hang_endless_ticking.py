"""Ticks until it is stopped, and a late stop never comes."""

import asyncio

from _timing import DELAY, LIMIT


async def main():
    loop = asyncio.get_running_loop()
    stopped = asyncio.Event()
    stop = loop.call_later(DELAY, stopped.set)
    loop.call_later(LIMIT, stop.cancel)
    while not stopped.is_set():
        await asyncio.sleep(0.01)
    print("stopped")


asyncio.run(main())

"""A wake-up that comes late is lost, and the loop waits for ever."""

import asyncio

from _timing import DELAY, LIMIT


async def main():
    loop = asyncio.get_running_loop()
    woken = asyncio.Event()
    wake_up = loop.call_later(DELAY, woken.set)
    loop.call_later(LIMIT, wake_up.cancel)
    await woken.wait()
    print("woken")


asyncio.run(main())

"""Computing makes a timer late, with no wait anywhere."""

import asyncio

from _timing import DELAY, burn, timed


async def main():
    asyncio.get_running_loop().call_soon(burn, DELAY)
    with timed():
        await asyncio.sleep(0.001)


asyncio.run(main())

"""A task races a deadline."""

import asyncio

from _timing import DELAY, LIMIT


async def main():
    try:
        await asyncio.wait_for(asyncio.sleep(DELAY), LIMIT)
        print("finished")
    except TimeoutError:
        print("timed out")


asyncio.run(main())

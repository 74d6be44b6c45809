"""The loop is idle while an executor works."""

import asyncio
import time

from _timing import DELAY, timed


async def main():
    with timed():
        await asyncio.to_thread(time.sleep, DELAY)


asyncio.run(main())

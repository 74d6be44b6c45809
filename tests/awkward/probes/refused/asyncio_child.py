"""The loop is idle while a child works."""

import asyncio

from _timing import DELAY, timed


async def main():
    with timed():
        child = await asyncio.create_subprocess_exec("sleep", str(DELAY))
        await child.wait()


asyncio.run(main())

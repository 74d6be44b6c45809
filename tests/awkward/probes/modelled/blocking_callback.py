"""Debug mode notices a callback that sleeps, and reads sources to say where."""

import asyncio
import io
import logging
import time

from _timing import DELAY, LIMIT


async def main():
    asyncio.get_running_loop().slow_callback_duration = LIMIT
    await asyncio.sleep(0)
    time.sleep(DELAY)


log = io.StringIO()
logging.basicConfig(stream=log)
asyncio.run(main(), debug=True)
print("slow callback:", "Executing" in log.getvalue())

"""Meets every default mask."""

import asyncio
import json
import os
import time


async def main() -> None:
    task = asyncio.current_task()
    print("task    ", task.get_name() if task else None)


start = time.perf_counter()
asyncio.run(main())
print("object  ", object())
print(f"it took {time.perf_counter() - start + 0.5:.3f} seconds")
print("folder  ", os.getcwd())
print("library ", json.__file__)
print(f"place    {__file__}:{main.__code__.co_firstlineno}")

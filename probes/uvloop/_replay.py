"""Runs an asyncio probe, unchanged, with uvloop behind every asyncio.run()."""

import asyncio
import runpy
from pathlib import Path

import uvloop

from _report import row, section


async def name_the_loop() -> None:
    section("The loop behind asyncio.run()")
    loop = type(asyncio.get_running_loop())
    row("its class", f"{loop.__module__}.{loop.__name__}")


def replay_on_uvloop(probe: str) -> None:
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    runpy.run_path(str(Path(__file__).resolve().parents[1] / probe), run_name="__main__")
    asyncio.run(name_the_loop())

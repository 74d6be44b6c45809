"""An anyio deadline cannot be swallowed: the body's next await is cancelled again."""

import asyncio
from contextlib import suppress

from anyio import fail_after, run, sleep

from _report import Stopwatch, begin, describe, outcome, row, section


async def fail_after_turns_its_cancel_into_an_error() -> None:
    section("The deadline fires")

    async def block() -> None:
        with fail_after(0.05):
            try:
                await sleep(10)
            except BaseException as error:
                row("inside", f"raises {describe(error)}")
                raise

    watch = Stopwatch()
    row("outside", await outcome(block()))
    row("the block lasts", watch.read())


async def a_swallowed_deadline_comes_back() -> None:
    section("The body swallows the cancel and works on")

    async def block() -> str:
        with fail_after(0.05):
            with suppress(asyncio.CancelledError):
                await sleep(10)
            await sleep(0.10)
        return "value"

    watch = Stopwatch()
    row("outside", await outcome(block()))
    row("the block lasts", watch.read())


if __name__ == "__main__":
    begin()
    run(fail_after_turns_its_cancel_into_an_error)
    run(a_swallowed_deadline_comes_back)

"""A trio deadline cannot be swallowed: the body's next await is cancelled again."""

from contextlib import suppress

import trio

from _report import Stopwatch, begin, describe, outcome, row, section


async def fail_after_turns_its_cancel_into_an_error() -> None:
    section("The deadline fires")

    async def block() -> None:
        with trio.fail_after(0.05):
            try:
                await trio.sleep(10)
            except BaseException as error:
                row("inside", f"raises {describe(error)}")
                raise

    watch = Stopwatch()
    row("outside", await outcome(block()))
    row("the block lasts", watch.read())


async def a_swallowed_deadline_comes_back() -> None:
    section("The body swallows the cancel and works on")

    async def block() -> str:
        with trio.fail_after(0.05):
            with suppress(trio.Cancelled):
                await trio.sleep(10)
            await trio.sleep(0.10)
        return "value"

    watch = Stopwatch()
    row("outside", await outcome(block()))
    row("the block lasts", watch.read())


if __name__ == "__main__":
    begin()
    trio.run(fail_after_turns_its_cancel_into_an_error)
    trio.run(a_swallowed_deadline_comes_back)

"""A deadline is a cancel on the inside and a TimeoutError on the outside."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

from _report import Stopwatch, begin, describe, log, outcome, row, section


def this_task() -> asyncio.Task[object]:
    task = asyncio.current_task()
    assert task is not None
    return task


async def slow_body() -> None:
    try:
        await asyncio.sleep(10)
    except BaseException as error:
        row("inside", f"raises {describe(error)}")
        raise


async def under_timeout(body: Awaitable[object], seconds: float) -> object:
    async with asyncio.timeout(seconds):
        return await body


async def report_the_deadline(block: Awaitable[object]) -> None:
    watch = Stopwatch()
    try:
        await block
    except Exception as error:
        row("outside", f"raises {describe(error)}")
        row("its __cause__", describe(error.__cause__))
    row("the block lasts", watch.read())
    row("cancelling() afterwards", this_task().cancelling())


async def timeout_turns_its_cancel_into_timeout_error() -> None:
    section("The deadline fires")
    await report_the_deadline(under_timeout(slow_body(), 0.05))


async def wait_for_does_the_same() -> None:
    section("The deadline fires under wait_for")
    await report_the_deadline(asyncio.wait_for(slow_body(), 0.05))


async def a_body_can_swallow_the_deadline() -> None:
    section("The body swallows the cancel and works on")
    watch = Stopwatch()
    limit = asyncio.timeout(0.05)

    async def block() -> str:
        async with limit:
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(10)
            await asyncio.sleep(0.10)
        return "value"

    row("outside", await outcome(block()))
    row("the block lasts", watch.read())
    row("expired()", limit.expired())


async def an_outside_cancel_stays_a_cancel() -> None:
    section("A cancel from outside")
    task = asyncio.create_task(under_timeout(slow_body(), 5))
    await asyncio.sleep(0)
    task.cancel()
    row("outside", await outcome(task))
    row("cancelling() afterwards", task.cancelling())


async def the_counter_tells_two_cancels_apart() -> None:
    section("A cancel from outside, in the same turn as the deadline")

    async def work() -> None:
        # A deadline that has already passed fires in the next turn, and so does call_soon.
        async with asyncio.timeout(0) as limit:
            asyncio.get_running_loop().call_soon(task.cancel)
            try:
                await slow_body()
            finally:
                row("expired()", limit.expired())
                row("cancelling() inside", task.cancelling())

    task: asyncio.Task[None] = asyncio.create_task(work())
    row("outside", await outcome(task))
    row("cancelling() afterwards", task.cancelling())


async def timeout_gives_clean_up_a_budget() -> None:
    section("A deadline inside a cancelled task's clean-up")

    async def work() -> None:
        try:
            await asyncio.sleep(10)
        finally:
            log("clean-up begins")
            row("the bounded clean-up", await outcome(under_timeout(asyncio.sleep(10), 0.05)))

    task = asyncio.create_task(work())
    await asyncio.sleep(0)
    watch = Stopwatch()
    task.cancel()
    row("awaiting the task", await outcome(task))
    row("cancel() to end of task", watch.read())


async def an_early_error_leaves_at_once() -> None:
    section("The body fails before the deadline")

    async def failing_body() -> None:
        await asyncio.sleep(0.05)
        raise ValueError

    watch = Stopwatch()
    row("outside", await outcome(under_timeout(failing_body(), 0.20)))
    row("the block lasts", watch.read())


if __name__ == "__main__":
    begin()
    asyncio.run(timeout_turns_its_cancel_into_timeout_error())
    asyncio.run(wait_for_does_the_same())
    asyncio.run(a_body_can_swallow_the_deadline())
    asyncio.run(an_outside_cancel_stays_a_cancel())
    asyncio.run(the_counter_tells_two_cancels_apart())
    asyncio.run(timeout_gives_clean_up_a_budget())
    asyncio.run(an_early_error_leaves_at_once())

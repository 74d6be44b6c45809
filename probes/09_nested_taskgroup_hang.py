"""Before 3.13, an inner TaskGroup can swallow the outer one's cancel and hang (gh-116720)."""

import asyncio

from _report import Stopwatch, begin, log, outcome, row, section, state

# Nothing below waits for a timer or for I/O, so a task that outlives these turns is stuck for good.
WATCHDOG_TURNS = 100


class OuterError(Exception):
    pass


class InnerError(Exception):
    pass


async def fail(error: Exception) -> None:
    raise error


async def nested_groups(wait_cancelled: asyncio.Event) -> None:
    async with asyncio.TaskGroup() as outer:
        try:
            async with asyncio.TaskGroup() as inner:
                outer.create_task(fail(OuterError()))
                inner.create_task(fail(InnerError()))
        except* InnerError:
            log("the inner error is handled")
        try:
            # Nobody sets this event. The outer group has a failed child, so it ought to cancel us.
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            wait_cancelled.set()
            raise


async def a_separate_watchdog_sees_the_hang() -> None:
    section("Both groups fail at once, watched from another task")
    wait_cancelled = asyncio.Event()
    task = asyncio.create_task(nested_groups(wait_cancelled))
    for _ in range(WATCHDOG_TURNS):
        await asyncio.sleep(0)
    row("the task hangs", not task.done())
    row("the wait is cancelled", wait_cancelled.is_set())
    row("the outer error", state(task) if task.done() else "not delivered")
    row("cancelling()", task.cancelling())

    task.cancel()
    row("awaiting it after one more cancel()", await outcome(task))


async def a_timeout_in_the_same_task_hides_the_hang() -> None:
    section("The same under a timeout in that task")

    async def block() -> None:
        async with asyncio.timeout(0.10):
            await nested_groups(asyncio.Event())

    # The group's error replaces TimeoutError, so only the time gives the hang away.
    watch = Stopwatch()
    row("outside", await outcome(block()))
    row("the block lasts", watch.read())


if __name__ == "__main__":
    begin()
    asyncio.run(a_separate_watchdog_sees_the_hang())
    asyncio.run(a_timeout_in_the_same_task_hides_the_hang())

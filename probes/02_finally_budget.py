"""A cancelled task's clean-up has no time budget; only a second cancel() cuts it short."""

import asyncio
from collections.abc import Awaitable, Coroutine
from typing import TypeVar

from _report import Stopwatch, begin, log, outcome, row, section, state

T = TypeVar("T")


async def start(work: Coroutine[None, None, T]) -> asyncio.Task[T]:
    task = asyncio.create_task(work)
    await asyncio.sleep(0)  # One turn of the loop takes the task to its first await.
    return task


async def work_then_clean_up(clean_up: Awaitable[object]) -> None:
    try:
        await asyncio.sleep(10)
    finally:
        try:
            await clean_up
        except asyncio.CancelledError:
            row("the await in clean-up", "is cut short")
            raise
        row("the await in clean-up", "completes")


async def finally_without_await_runs_whole() -> None:
    section("Clean-up with no await")

    async def work() -> None:
        try:
            await asyncio.sleep(10)
        finally:
            log("clean-up begins")
            log("clean-up ends")

    task = await start(work())
    task.cancel()
    row("awaiting the task", await outcome(task))
    row("cancelled()", task.cancelled())


async def finally_may_await_as_long_as_it_likes() -> None:
    section("Clean-up that awaits")
    for seconds in (0.05, 0.30):
        row("clean-up asks for", f"{seconds:.2f} s")
        task = await start(work_then_clean_up(asyncio.sleep(seconds)))
        watch = Stopwatch()
        task.cancel()
        await asyncio.wait([task])
        row("cancel() to end of task", watch.read())


async def a_second_cancel_cuts_clean_up() -> None:
    section("A second cancel() cuts clean-up")
    task = await start(work_then_clean_up(asyncio.sleep(0.30)))
    for count in (1, 2):
        task.cancel()
        row(f"after cancel() {count}: cancelling()", task.cancelling())
        await asyncio.sleep(0)
    row("awaiting the task", await outcome(task))


async def a_shield_saves_the_job_but_not_the_waiter() -> None:
    section("A second cancel() against protected clean-up")
    watch = Stopwatch()
    job = asyncio.create_task(asyncio.sleep(0.10, "flushed"))
    task = await start(work_then_clean_up(asyncio.shield(job)))
    for _ in range(2):
        task.cancel()
        await asyncio.sleep(0)
    row("awaiting the task", await outcome(task))
    row("the task ends at", watch.read())
    row("the shielded job, then", state(job))
    row("awaiting the job", await outcome(job))
    row("the job ends at", watch.read())


async def a_swallowed_cancel_is_gone() -> None:
    section("A task that swallows the cancel")

    async def work() -> str:
        try:
            await asyncio.sleep(10)
        except asyncio.CancelledError:
            log("caught the cancel")
        row("the next await", await outcome(asyncio.sleep(0.01)))
        return "value"

    task = await start(work())
    task.cancel()
    row("awaiting the task", await outcome(task))
    row("cancelling()", task.cancelling())
    row("cancelled()", task.cancelled())
    row("exception()", task.exception())


async def uncancel_does_not_recall_a_cancel() -> None:
    section("cancel() twice, then uncancel() twice")
    task = await start(asyncio.sleep(10))
    counter = [task.cancelling()]
    for step in (task.cancel, task.cancel, task.uncancel, task.uncancel):
        step()
        counter.append(task.cancelling())
    row("cancelling(), step by step", ", ".join(map(str, counter)))
    row("awaiting the task", await outcome(task))
    row("cancelled()", task.cancelled())


def run_waits_for_a_leftover_clean_up() -> None:
    section("Shutdown with a leftover task")
    leftovers: list[asyncio.Task[None]] = []

    async def main() -> None:
        leftovers.append(await start(work_then_clean_up(asyncio.sleep(0.30))))
        log("main returns")

    watch = Stopwatch()
    asyncio.run(main())
    row("run() lasts", watch.read())
    row("the leftover task", state(leftovers[0]))


if __name__ == "__main__":
    begin()
    asyncio.run(finally_without_await_runs_whole())
    asyncio.run(finally_may_await_as_long_as_it_likes())
    asyncio.run(a_second_cancel_cuts_clean_up())
    asyncio.run(a_shield_saves_the_job_but_not_the_waiter())
    asyncio.run(a_swallowed_cancel_is_gone())
    asyncio.run(uncancel_does_not_recall_a_cancel())
    run_waits_for_a_leftover_clean_up()

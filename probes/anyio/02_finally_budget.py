"""Under anyio, clean-up that awaits is cut by a cancelled scope but not by Task.cancel()."""

import asyncio

from anyio import CancelScope, run, sleep

from _report import Stopwatch, begin, row, section


async def work_then_clean_up(seconds: float) -> None:
    row("clean-up asks for", f"{seconds:.2f} s")
    try:
        await sleep(10)
    finally:
        try:
            await sleep(seconds)
        except asyncio.CancelledError:
            row("the await in clean-up", "is cut short")
            raise
        row("the await in clean-up", "completes")


async def a_scope_cancels_every_await() -> None:
    section("Clean-up that awaits")
    for seconds in (0.05, 0.30):
        watch = Stopwatch()
        with CancelScope() as scope:
            scope.cancel()
            await work_then_clean_up(seconds)
        row("cancel() to end of task", watch.read())


async def task_cancel_cancels_one_await() -> None:
    section("Clean-up that awaits, after asyncio's Task.cancel()")
    for seconds in (0.05, 0.30):
        task = asyncio.create_task(work_then_clean_up(seconds))
        await sleep(0)
        watch = Stopwatch()
        task.cancel()
        await asyncio.wait([task])
        row("cancel() to end of task", watch.read())


if __name__ == "__main__":
    begin()
    run(a_scope_cancels_every_await)
    run(task_cancel_cancels_one_await)

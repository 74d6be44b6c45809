"""Under anyio, clean-up that awaits is cut by a cancelled scope but not by Task.cancel()."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager

from anyio import CancelScope, TaskHandle, create_task_group, run, sleep

from _report import Stopwatch, begin, log, outcome, row, section, state


@asynccontextmanager
async def started(work: Coroutine[None, None, object]) -> AsyncIterator[TaskHandle]:
    """A task at its first await. The handle's cancel() cancels a scope around it."""
    async with create_task_group() as group:
        task = group.create_task(work)
        await sleep(0)
        yield task


async def cancel_twice(task: TaskHandle | asyncio.Task[None]) -> None:
    for which in ("first", "second"):
        log(f"the {which} cancel()")
        task.cancel()
        await sleep(0.01)


async def work_then_clean_up(seconds: float, *, shield: bool = False) -> None:
    try:
        await sleep(10)
    finally:
        try:
            with CancelScope(shield=shield):
                await sleep(seconds)
        except asyncio.CancelledError:
            row("the await in clean-up", "is cut short")
            raise
        row("the await in clean-up", "completes")


async def finally_without_await_runs_whole() -> None:
    section("Clean-up with no await")

    async def work() -> None:
        try:
            await sleep(10)
        finally:
            log("clean-up begins")
            log("clean-up ends")

    async with started(work()) as task:
        task.cancel()
    row("awaiting the task", await outcome(task))
    row("cancelled()", task.status is TaskHandle.Status.CANCELLED)


async def a_scope_cancels_every_await() -> None:
    section("Clean-up that awaits")
    for seconds in (0.05, 0.30):
        row("clean-up asks for", f"{seconds:.2f} s")
        async with started(work_then_clean_up(seconds)) as task:
            watch = Stopwatch()
            task.cancel()
        row("cancel() to end of task", watch.read())


async def the_first_cancel_has_cut_clean_up_already() -> None:
    section("A second cancel() cuts clean-up")
    async with started(work_then_clean_up(0.30)) as task:
        await cancel_twice(task)
    row("awaiting the task", await outcome(task))


async def a_shielded_scope_withstands_a_second_cancel() -> None:
    section("A second cancel() against protected clean-up")
    async with started(work_then_clean_up(0.10, shield=True)) as task:
        watch = Stopwatch()
        await cancel_twice(task)
    row("awaiting the task", await outcome(task))
    row("the task ends at", watch.read())


async def a_swallowed_cancel_comes_again() -> None:
    section("A task that swallows the cancel")

    async def work() -> str:
        try:
            await sleep(10)
        except asyncio.CancelledError:
            log("caught the cancel")
        row("the next await", await outcome(sleep(0.01)))
        return "value"

    async with started(work()) as task:
        task.cancel()
    row("awaiting the task", await outcome(task))
    row("cancelled()", task.status is TaskHandle.Status.CANCELLED)


async def uncancel_does_not_reach_a_scope() -> None:
    section("cancel() twice, then uncancel() twice")
    log("a scope has a flag and no counter; uncancel() is that of asyncio's task")
    task = asyncio.current_task()
    assert task is not None
    with CancelScope() as scope:
        for step in (scope.cancel, scope.cancel, task.uncancel, task.uncancel):
            step()
        await sleep(10)
    row("cancelled()", scope.cancelled_caught)


def run_waits_for_a_leftover_clean_up() -> None:
    section("Shutdown with a leftover task")
    log("a task group leaves no task over, so this one is asyncio's")
    leftovers: list[asyncio.Task[None]] = []

    async def main() -> None:
        leftovers.append(asyncio.create_task(work_then_clean_up(0.30)))
        await sleep(0)
        log("main returns")

    watch = Stopwatch()
    run(main)
    row("run() lasts", watch.read())
    row("the leftover task", state(leftovers[0]))


async def task_cancel_cancels_one_await() -> None:
    section("Clean-up that awaits, after asyncio's Task.cancel()")
    for seconds in (0.05, 0.30):
        row("clean-up asks for", f"{seconds:.2f} s")
        task = asyncio.create_task(work_then_clean_up(seconds))
        await sleep(0)
        watch = Stopwatch()
        task.cancel()
        await asyncio.wait([task])
        row("cancel() to end of task", watch.read())


async def a_second_task_cancel_pierces_the_shield() -> None:
    section("A second Task.cancel() against protected clean-up")
    task = asyncio.create_task(work_then_clean_up(0.10, shield=True))
    await sleep(0)
    await cancel_twice(task)
    row("awaiting the task", await outcome(task))


if __name__ == "__main__":
    begin()
    run(finally_without_await_runs_whole)
    run(a_scope_cancels_every_await)
    run(the_first_cancel_has_cut_clean_up_already)
    run(a_shielded_scope_withstands_a_second_cancel)
    run(a_swallowed_cancel_comes_again)
    run(uncancel_does_not_reach_a_scope)
    run_waits_for_a_leftover_clean_up()
    run(task_cancel_cancels_one_await)
    run(a_second_task_cancel_pierces_the_shield)

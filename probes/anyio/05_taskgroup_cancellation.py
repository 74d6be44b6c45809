"""An anyio task group cancels the siblings of a failed child and raises an ExceptionGroup."""

import asyncio

from anyio import create_task_group, run, sleep

from _report import Stopwatch, begin, outcome, row, section


async def fail() -> None:
    await sleep(0.05)
    raise ValueError


async def sibling(name: str, cancelled: list[str]) -> None:
    try:
        await sleep(0.20)
    except asyncio.CancelledError:
        cancelled.append(name)
        raise


async def one_failure_cancels_the_siblings() -> None:
    section("One child fails")
    cancelled: list[str] = []

    async def run_group() -> None:
        async with create_task_group() as group:
            group.start_soon(sibling, "a", cancelled)
            group.start_soon(sibling, "b", cancelled)
            group.start_soon(fail)

    watch = Stopwatch()
    row("the group", await outcome(run_group()))
    row("the group lasts", watch.read())
    # The siblings are cancelled in no fixed order.
    row("siblings cancelled", ", ".join(sorted(cancelled)) or "none")


if __name__ == "__main__":
    begin()
    run(one_failure_cancels_the_siblings)

"""After a failure a TaskGroup leaves nothing running, while gather leaves the rest to run on."""

import asyncio
from contextlib import suppress

from _report import Stopwatch, begin, describe, outcome, row, section, state


async def worker(number: int) -> int:
    if number == 2:
        await asyncio.sleep(0.10)
        raise ValueError
    await asyncio.sleep(0.05)
    return number


def try_to_add_a_task(group: asyncio.TaskGroup) -> str:
    work = asyncio.sleep(0)
    try:
        group.create_task(work)
    except RuntimeError as error:
        work.close()  # Before 3.13 a refused coroutine is left to warn that it was never awaited.
        return f"raises {describe(error)}"
    return "accepted"


async def a_group_cancels_the_slow_sibling() -> None:
    section("The second of three workers fails in a TaskGroup")
    watch = Stopwatch()
    try:
        async with asyncio.TaskGroup() as group:
            workers = [group.create_task(worker(number)) for number in (1, 2, 3)]
            sibling = group.create_task(asyncio.sleep(5, "finished"))
    except ExceptionGroup as errors:
        row("the group", f"raises {describe(errors)}")
    row("control returns at", watch.read())
    row("the workers", ", ".join(map(state, workers)))
    row("the 5 s sibling, then", state(sibling))


async def gather_abandons_the_slow_sibling() -> None:
    section("The same under gather")
    watch = Stopwatch()
    sibling = asyncio.create_task(asyncio.sleep(5, "finished"))
    row("gather", await outcome(asyncio.gather(worker(1), worker(2), worker(3), sibling)))
    row("control returns at", watch.read())
    row("the 5 s sibling, then", state(sibling))
    row("awaiting the sibling", await outcome(sibling))
    row("the sibling ends at", watch.read(decimals=1))


async def return_exceptions_collects_every_outcome() -> None:
    section("Collecting every outcome")
    gathered = asyncio.gather(worker(1), worker(2), worker(3), return_exceptions=True)
    await asyncio.wait([gathered])
    row("raised", describe(gathered.exception()))
    row("the outcomes", f"[{', '.join(map(describe, gathered.result()))}]")


async def a_group_takes_tasks_for_as_long_as_it_waits() -> None:
    section("Adding a task after the body has ended")

    async def add_later() -> None:
        await asyncio.sleep(0.01)
        row("while the group still waits", try_to_add_a_task(group))

    async with asyncio.TaskGroup() as group:
        group.create_task(add_later())
    row("after the group has exited", try_to_add_a_task(group))


async def a_failed_group_refuses_tasks_even_in_its_body() -> None:
    section("Adding a task inside the body")
    with suppress(ExceptionGroup):
        async with asyncio.TaskGroup() as group:
            group.create_task(worker(2))
            row("before a child has failed", try_to_add_a_task(group))
            try:
                await asyncio.sleep(10)
            finally:
                row("once a child has failed", try_to_add_a_task(group))


if __name__ == "__main__":
    begin()
    asyncio.run(a_group_cancels_the_slow_sibling())
    asyncio.run(gather_abandons_the_slow_sibling())
    asyncio.run(return_exceptions_collects_every_outcome())
    asyncio.run(a_group_takes_tasks_for_as_long_as_it_waits())
    asyncio.run(a_failed_group_refuses_tasks_even_in_its_body())

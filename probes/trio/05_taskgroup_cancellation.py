"""A trio nursery cancels the siblings of a failed child and raises an ExceptionGroup."""

import trio

from _report import Stopwatch, begin, outcome, row, section


async def fail() -> None:
    await trio.sleep(0.05)
    raise ValueError


async def sibling(name: str, cancelled: list[str]) -> None:
    try:
        await trio.sleep(0.20)
    except trio.Cancelled:
        cancelled.append(name)
        raise


async def one_failure_cancels_the_siblings() -> None:
    section("One child fails")
    cancelled: list[str] = []

    async def run_group() -> None:
        async with trio.open_nursery() as group:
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
    trio.run(one_failure_cancels_the_siblings)

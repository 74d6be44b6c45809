"""When a TaskGroup cancels its children, and what it raises afterwards."""

import asyncio
from collections.abc import Coroutine

from _report import Stopwatch, begin, describe, outcome, row, section, state


async def run_group(*children: Coroutine[None, None, object]) -> None:
    async with asyncio.TaskGroup() as group:
        for child in children:
            group.create_task(child)


async def fail(error: BaseException, after: float) -> None:
    await asyncio.sleep(after)
    raise error


async def sibling(name: str, cancelled: list[str]) -> None:
    try:
        await asyncio.sleep(0.20)
    except asyncio.CancelledError:
        cancelled.append(name)
        raise


def names(cancelled: list[str]) -> str:
    # A group keeps its children in a set, so it cancels them in no fixed order.
    return ", ".join(sorted(cancelled)) or "none"


async def one_failure_cancels_the_siblings() -> None:
    section("One child fails")
    cancelled: list[str] = []
    watch = Stopwatch()
    group = run_group(sibling("a", cancelled), sibling("b", cancelled), fail(ValueError(), 0.05))
    row("the group", await outcome(group))
    row("the group lasts", watch.read())
    row("siblings cancelled", names(cancelled))


async def two_failures_share_one_group() -> None:
    section("Two children fail in one turn")
    try:
        try:
            await run_group(fail(ValueError(), 0), fail(KeyError(), 0))
        except ExceptionGroup as errors:
            row("the group", f"raises {describe(errors)}")
            row("its message", errors.message)
            raise
    except* ValueError as part:
        row("except* ValueError gets", describe(part))
    except* KeyError as part:
        row("except* KeyError gets", describe(part))


async def a_cancelled_child_is_no_failure() -> None:
    section("A child ends as cancelled")
    cancelled: list[str] = []
    group = run_group(sibling("a", cancelled), fail(asyncio.CancelledError(), 0))
    row("the group", await outcome(group))
    row("siblings cancelled", names(cancelled))


async def an_outside_cancel_is_not_wrapped() -> None:
    section("The parent is cancelled from outside")
    cancelled: list[str] = []
    parent = asyncio.create_task(run_group(sibling("a", cancelled), sibling("b", cancelled)))
    await asyncio.sleep(0.01)
    parent.cancel()
    row("the group", await outcome(parent))
    row("siblings cancelled", names(cancelled))


async def an_error_in_clean_up_replaces_the_cancel() -> None:
    section("The parent is cancelled, and a child fails in clean-up")

    async def fail_in_clean_up() -> None:
        try:
            await asyncio.sleep(10)
        finally:
            raise ValueError

    parent = asyncio.create_task(run_group(fail_in_clean_up()))
    await asyncio.sleep(0.01)
    parent.cancel()
    row("the group", await outcome(parent))


async def gather_leaves_the_sibling_running() -> None:
    section("The same failure under gather")
    survivor = asyncio.create_task(asyncio.sleep(0.20, "finished"))
    row("gather", await outcome(asyncio.gather(survivor, fail(ValueError(), 0.05))))
    row("the sibling, then", state(survivor))
    row("awaiting the sibling", await outcome(survivor))


if __name__ == "__main__":
    begin()
    asyncio.run(one_failure_cancels_the_siblings())
    asyncio.run(two_failures_share_one_group())
    asyncio.run(a_cancelled_child_is_no_failure())
    asyncio.run(an_outside_cancel_is_not_wrapped())
    asyncio.run(an_error_in_clean_up_replaces_the_cancel())
    asyncio.run(gather_leaves_the_sibling_running())

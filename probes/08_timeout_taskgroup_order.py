"""A timeout bounds a TaskGroup's children only if it stands outside the group."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from _report import Stopwatch, begin, outcome, row, section, state

Children = list[asyncio.Task[None]]


def spawn(group: asyncio.TaskGroup, children: Children) -> None:
    children.extend(group.create_task(asyncio.sleep(5)) for _ in range(2))


async def timeout_outside_nested(children: Children) -> None:
    async with asyncio.timeout(0.5):
        async with asyncio.TaskGroup() as group:
            spawn(group, children)


async def timeout_outside_on_one_line(children: Children) -> None:
    async with asyncio.timeout(0.5), asyncio.TaskGroup() as group:
        spawn(group, children)


async def timeout_outside_in_parentheses(children: Children) -> None:
    async with (
        asyncio.timeout(0.5),
        asyncio.TaskGroup() as group,
    ):
        spawn(group, children)


async def timeout_inside_is_over_before_the_wait(children: Children) -> None:
    async with asyncio.TaskGroup() as group, asyncio.timeout(0.5):
        spawn(group, children)


async def timeout_inside_fires_if_the_body_awaits(children: Children) -> None:
    async with asyncio.TaskGroup() as group, asyncio.timeout(0.5):
        spawn(group, children)
        await asyncio.sleep(5)


async def observe(
    block: Callable[[Children], Awaitable[None]], decimals: int = 2
) -> dict[str, str]:
    children: Children = []
    watch = Stopwatch()
    return {
        "outside": await outcome(block(children)),
        "the block lasts": watch.read(decimals),
        "the 5 s children": ", ".join(map(state, children)),
    }


async def compare_the_orders() -> None:
    blocks = {
        "Timeout outside the group, nested": observe(timeout_outside_nested),
        "Timeout outside the group, on one line": observe(timeout_outside_on_one_line),
        "Timeout outside the group, in parentheses": observe(timeout_outside_in_parentheses),
        "Timeout inside the group, and the body only spawns": observe(
            timeout_inside_is_over_before_the_wait, decimals=1
        ),
        "Timeout inside the group, and the body awaits past it": observe(
            timeout_inside_fires_if_the_body_awaits
        ),
    }
    # Side by side, each in a task of its own, so that the waits overlap.
    for title, rows in zip(blocks, await asyncio.gather(*blocks.values()), strict=True):
        section(title)
        for label, value in rows.items():
            row(label, value)


async def managers_nest_from_left_to_right() -> None:
    section("Several managers in one statement")
    entered: list[str] = []
    exited: list[str] = []

    @asynccontextmanager
    async def manager(name: str) -> AsyncIterator[None]:
        entered.append(name)
        yield
        exited.append(name)

    async with manager("left"), manager("middle"), manager("right"):
        row("entered", ", ".join(entered))
    row("exited", ", ".join(exited))


if __name__ == "__main__":
    begin()
    asyncio.run(compare_the_orders())
    asyncio.run(managers_nest_from_left_to_right())

"""Only in debug mode does asyncio name the callback that blocked its loop."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from _report import begin, log, row, section


def block() -> None:
    time.sleep(0.25)


@contextmanager
def showing_the_log() -> Iterator[None]:
    records: list[logging.LogRecord] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            records.append(record)

    collector = Collector()
    logging.root.addHandler(collector)
    yield
    logging.root.removeHandler(collector)

    row("records logged", len(records))
    for record in records:
        message = record.getMessage()
        log(message)
        row("logger and level", f"{record.name}, {record.levelname}")
        row("it names a", message.partition("<")[2].partition(" ")[0])


def a_new_loop_is_not_in_debug_mode() -> None:
    section("A new loop")
    with closing(asyncio.new_event_loop()) as loop:
        row("get_debug()", loop.get_debug())
        row("slow_callback_duration", loop.slow_callback_duration)


async def without_debug_a_block_is_silent() -> None:
    section("A 0.25 s block, debug off")
    with showing_the_log():
        asyncio.get_running_loop().call_soon(block)
        await asyncio.sleep(0)


async def below_the_threshold_it_is_silent_too() -> None:
    section("Debug on, with a threshold of 1.0")
    loop = asyncio.get_running_loop()
    loop.slow_callback_duration = 1.0
    with showing_the_log():
        loop.call_soon(block)
        await asyncio.sleep(0)


async def call_soon_is_named_as_a_handle() -> None:
    section("Debug on, through call_soon")
    row("the callback", block)
    with showing_the_log():
        asyncio.get_running_loop().call_soon(block)
        await asyncio.sleep(0)


async def call_later_is_named_as_a_timer_handle() -> None:
    section("Debug on, through call_later")
    with showing_the_log():
        asyncio.get_running_loop().call_later(0.01, block)
        await asyncio.sleep(0.02)


async def a_task_step_is_named_as_its_task() -> None:
    section("Debug on, in a task step")

    async def blocking_step() -> None:
        block()

    with showing_the_log():
        await asyncio.get_running_loop().create_task(blocking_step())


if __name__ == "__main__":
    begin()
    a_new_loop_is_not_in_debug_mode()
    asyncio.run(without_debug_a_block_is_silent(), debug=False)
    asyncio.run(below_the_threshold_it_is_silent_too(), debug=True)
    asyncio.run(call_soon_is_named_as_a_handle(), debug=True)
    asyncio.run(call_later_is_named_as_a_timer_handle(), debug=True)
    asyncio.run(a_task_step_is_named_as_its_task(), debug=True)

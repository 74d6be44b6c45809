"""CancelledError is a BaseException, so `except Exception` lets a cancel through."""

import asyncio
import concurrent.futures
from collections.abc import Callable, Coroutine
from contextlib import suppress

from _report import begin, describe, mro, outcome, row, section


async def cancel_a_live_task(work: Coroutine[None, None, object]) -> asyncio.Task[object]:
    task = asyncio.create_task(work)
    await asyncio.sleep(0)  # One turn of the loop takes the task to its first await.
    task.cancel()
    await asyncio.wait([task])
    return task


async def what_a_cancel_is() -> None:
    section("What a cancel is")

    async def work() -> None:
        try:
            await asyncio.sleep(10)
        except BaseException as error:
            row("a cancel arrives as", describe(error))
            row("its MRO", mro(type(error)))
            row("subclass of Exception", isinstance(error, Exception))
            raise

    await cancel_a_live_task(work())


def the_namesake_is_another_class() -> None:
    section("The namesake in concurrent.futures")
    namesake: type = concurrent.futures.CancelledError
    row("same class as asyncio's", namesake is asyncio.CancelledError)
    row("its MRO", mro(namesake))


def which_handler_catches_it() -> None:
    section("Which handler catches it")

    def attempt(handled: type[BaseException]) -> str:
        try:
            raise asyncio.CancelledError
        except handled:
            return f"except {handled.__name__} catches it"
        except asyncio.CancelledError:
            return f"except {handled.__name__} misses it"

    row("the handler for ordinary errors", attempt(Exception))
    row("the handler for everything", attempt(BaseException))


async def a_live_task_under_each_handler() -> None:
    section("A live task under each handler")

    async def except_exception() -> str:
        try:
            await asyncio.sleep(10)
        except Exception:
            return "swallowed"
        return "slept"

    async def except_base_exception() -> str:
        try:
            await asyncio.sleep(10)
        except BaseException:
            return "swallowed"
        return "slept"

    async def except_and_raise() -> None:
        try:
            await asyncio.sleep(10)
        except BaseException:
            raise

    async def suppress_exception() -> None:
        with suppress(Exception):
            await asyncio.sleep(10)

    async def suppress_the_cancel() -> None:
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(10)

    handlers: dict[str, Callable[[], Coroutine[None, None, object]]] = {
        "except Exception": except_exception,
        "except BaseException": except_base_exception,
        "except BaseException, raise": except_and_raise,
        "suppress(Exception)": suppress_exception,
        "suppress(CancelledError)": suppress_the_cancel,
    }
    for name, work in handlers.items():
        task = await cancel_a_live_task(work())
        row(name, f"cancelled() {task.cancelled()}, {await outcome(task)}")


async def a_cancel_before_the_first_step() -> None:
    section("A cancel before the first step")
    started = False

    async def work() -> None:
        nonlocal started
        started = True
        await asyncio.sleep(10)

    task = asyncio.create_task(work())
    task.cancel()
    row("awaiting the task", await outcome(task))
    row("the body started", started)


if __name__ == "__main__":
    begin()
    asyncio.run(what_a_cancel_is())
    the_namesake_is_another_class()
    which_handler_catches_it()
    asyncio.run(a_live_task_under_each_handler())
    asyncio.run(a_cancel_before_the_first_step())

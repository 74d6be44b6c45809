"""Corners of cancellation whose behaviour changed from one version of Python to the next."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

from _report import begin, describe, row, section, state, yes_no


async def let_the_loop_settle() -> None:
    for _ in range(10):
        await asyncio.sleep(0)


async def fail_soon() -> None:
    await asyncio.sleep(0.01)
    raise ValueError


async def wait_for_gets_a_result_and_a_cancel_in_one_turn() -> None:
    future: asyncio.Future[str] = asyncio.Future()
    waiter = asyncio.create_task(asyncio.wait_for(future, 10))
    await let_the_loop_settle()
    future.set_result("value")
    waiter.cancel()
    await asyncio.wait([waiter])
    row("wait_for: a result, then a cancel", state(waiter))


async def clean_up_fails_as_a_deadline_unwinds() -> None:
    chain: list[type] = []
    try:
        async with asyncio.timeout(0):
            try:
                await asyncio.sleep(10)
            finally:
                raise ValueError
    except ValueError as error:
        link: BaseException | None = error
        while link is not None:
            chain.append(type(link))
            link = link.__context__
    row("failed clean-up chains TimeoutError", yes_no(TimeoutError in chain))


async def a_subclass_of_the_cancel_leaves_an_expired_timeout() -> None:
    class CancelSubclass(asyncio.CancelledError):
        pass

    try:
        async with asyncio.timeout(0):
            try:
                await asyncio.sleep(10)
            except asyncio.CancelledError:
                raise CancelSubclass from None
    except (CancelSubclass, TimeoutError) as error:
        row("a CancelledError subclass leaves as", describe(error))


async def a_notified_waiter_is_cancelled() -> None:
    condition = asyncio.Condition()

    async def wait() -> None:
        async with condition:
            await condition.wait()

    first, second = asyncio.create_task(wait()), asyncio.create_task(wait())
    await let_the_loop_settle()
    async with condition:
        condition.notify()
        first.cancel()
    await let_the_loop_settle()
    row("notify one, cancel it: the other is", "woken" if second.done() else "stuck")


async def a_shielded_job_fails_after_its_waiter_has_left() -> None:
    reports: list[object] = []
    asyncio.get_running_loop().set_exception_handler(lambda _, report: reports.append(report))
    job = asyncio.create_task(fail_soon())
    asyncio.shield(job).cancel()
    with suppress(ValueError):
        await job
    await let_the_loop_settle()
    row("a retrieved error is still reported", yes_no(bool(reports)))


async def a_child_fails_after_the_body_has_ended() -> None:
    async def parent() -> None:
        with suppress(ExceptionGroup):
            async with asyncio.TaskGroup() as group:
                group.create_task(fail_soon())

    task = asyncio.create_task(parent())
    await task
    row("cancelling() after a late failure", task.cancelling())


def a_group_can_be_cancelled_as_a_whole() -> None:
    row("TaskGroup.cancel() exists", yes_no(hasattr(asyncio.TaskGroup, "cancel")))


async def closing_a_generator_suspended_inside_a_group() -> None:
    async def numbers() -> AsyncGenerator[int, None]:
        async with asyncio.TaskGroup():
            yield 1

    generator = numbers()
    await anext(generator)
    try:
        await generator.aclose()
    except BaseExceptionGroup as errors:
        row("aclose() inside a group", type(errors).__name__)
    else:
        row("aclose() inside a group", "clean")


if __name__ == "__main__":
    begin()

    section("Deadlines")
    asyncio.run(wait_for_gets_a_result_and_a_cancel_in_one_turn())
    asyncio.run(clean_up_fails_as_a_deadline_unwinds())
    asyncio.run(a_subclass_of_the_cancel_leaves_an_expired_timeout())

    section("Condition")
    asyncio.run(a_notified_waiter_is_cancelled())

    section("shield")
    asyncio.run(a_shielded_job_fails_after_its_waiter_has_left())

    section("TaskGroup")
    asyncio.run(a_child_fails_after_the_body_has_ended())
    a_group_can_be_cancelled_as_a_whole()
    asyncio.run(closing_a_generator_suspended_inside_a_group())

"""A shielded anyio scope holds its waiter past a deadline, but Task.cancel() pierces it."""

import asyncio

from anyio import CancelScope, fail_after, run, sleep

from _report import Stopwatch, begin, log, outcome, row, section


async def the_waiter_stays_until_the_job_ends() -> None:
    section("A shielded job under a deadline")
    watch = Stopwatch()

    async def block() -> None:
        with fail_after(0.05):
            with CancelScope(shield=True):
                await sleep(0.25)
                row("the job ends at", watch.read())
            await sleep(0)  # The first await outside the shield receives the cancel.

    row("outside", await outcome(block()))
    row("the waiter leaves at", watch.read())


async def task_cancel_pierces_the_shield() -> None:
    section("Cancel the waiter")

    async def wait() -> str:
        with CancelScope(shield=True):
            try:
                await sleep(0.10)
            except asyncio.CancelledError:
                log("the job is cancelled")
                raise
        return "result"

    waiter = asyncio.create_task(wait())
    await sleep(0)
    watch = Stopwatch()
    log("asyncio's Task.cancel(), not a scope's")
    waiter.cancel()
    row("awaiting the waiter", await outcome(waiter))
    row("the waiter leaves at", watch.read())


if __name__ == "__main__":
    begin()
    run(the_waiter_stays_until_the_job_ends)
    run(task_cancel_pierces_the_shield)

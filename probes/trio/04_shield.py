"""A shielded trio scope holds its waiter until the job ends, whatever the deadline."""

import trio

from _report import Stopwatch, begin, outcome, row, section


async def the_waiter_stays_until_the_job_ends() -> None:
    section("A shielded job under a deadline")
    watch = Stopwatch()

    async def block() -> None:
        with trio.fail_after(0.05):
            with trio.CancelScope(shield=True):
                await trio.sleep(0.25)
                row("the job ends at", watch.read())
            await trio.sleep(0)  # The first await outside the shield receives the cancel.

    row("outside", await outcome(block()))
    row("the waiter leaves at", watch.read())


if __name__ == "__main__":
    begin()
    trio.run(the_waiter_stays_until_the_job_ends)

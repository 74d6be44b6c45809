"""shield() protects a job from its waiter's cancel, and from nothing else."""

import asyncio

from _report import Stopwatch, begin, log, outcome, row, section, state


async def work(seconds: float) -> str:
    try:
        await asyncio.sleep(seconds)
    except asyncio.CancelledError:
        log("the job is cancelled")
        raise
    log("the job finishes")
    return "result"


async def wait_through_shield(job: asyncio.Task[str]) -> str:
    return await asyncio.shield(job)


async def cancelling_the_waiter_spares_the_job() -> None:
    section("Cancel the waiter")
    watch = Stopwatch()
    job = asyncio.create_task(work(0.10))
    waiter = asyncio.create_task(wait_through_shield(job))
    await asyncio.sleep(0)
    waiter.cancel()
    row("awaiting the waiter", await outcome(waiter))
    row("the waiter leaves at", watch.read())
    row("the job, then", state(job))
    row("awaiting the job", await outcome(job))
    row("the job ends at", watch.read())


async def cancelling_the_job_cancels_both() -> None:
    section("Cancel the job")
    job = asyncio.create_task(work(10))
    waiter = asyncio.create_task(wait_through_shield(job))
    await asyncio.sleep(0)
    job.cancel()
    row("awaiting the waiter", await outcome(waiter))
    row("awaiting the job", await outcome(job))


async def a_deadline_frees_the_waiter_only() -> None:
    section("A shielded job under a deadline")
    watch = Stopwatch()
    job = asyncio.create_task(work(0.25))

    async def block() -> str:
        async with asyncio.timeout(0.05):
            return await asyncio.shield(job)

    row("outside", await outcome(block()))
    row("the waiter leaves at", watch.read())
    row("awaiting the job", await outcome(job))
    row("the job ends at", watch.read())


def shutdown_cancels_the_job_all_the_same() -> None:
    section("Shutdown while the job runs")
    jobs: list[asyncio.Task[str]] = []

    async def main() -> None:
        jobs.append(asyncio.create_task(work(10)))
        waiter = asyncio.create_task(wait_through_shield(jobs[0]))
        await asyncio.sleep(0)
        waiter.cancel()
        await asyncio.wait([waiter])
        row("the job, as main returns", state(jobs[0]))

    asyncio.run(main())
    row("the job, after run()", state(jobs[0]))


if __name__ == "__main__":
    begin()
    asyncio.run(cancelling_the_waiter_spares_the_job())
    asyncio.run(cancelling_the_job_cancels_both())
    asyncio.run(a_deadline_frees_the_waiter_only())
    shutdown_cancels_the_job_all_the_same()

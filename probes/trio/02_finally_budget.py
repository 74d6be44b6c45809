"""Inside a cancelled trio scope every await is cancelled again, unless it is shielded."""

import trio

from _report import Stopwatch, begin, log, outcome, row, section


async def clean_up(seconds: float, *, shield: bool = False) -> None:
    try:
        with trio.CancelScope(shield=shield):
            await trio.sleep(seconds)
    except trio.Cancelled:
        row("the await in clean-up", "is cut short")
        raise
    row("the await in clean-up", "completes")


async def work_then_clean_up(seconds: float, *, shield: bool = False) -> None:
    try:
        await trio.sleep(10)
    finally:
        await clean_up(seconds, shield=shield)


async def finally_without_await_runs_whole() -> None:
    section("Clean-up with no await")

    async def work() -> None:
        try:
            await trio.sleep(10)
        finally:
            log("clean-up begins")
            log("clean-up ends")

    # trio has no handle on a task: what is cancelled is a scope, with all that runs in it.
    with trio.CancelScope() as scope:
        scope.cancel()
        await work()
    row("cancelled()", scope.cancelled_caught)


async def an_await_in_finally_is_cancelled_again() -> None:
    section("Clean-up that awaits")
    for seconds in (0.05, 0.30):
        row("clean-up asks for", f"{seconds:.2f} s")
        watch = Stopwatch()
        with trio.CancelScope() as scope:
            scope.cancel()
            await work_then_clean_up(seconds)
        row("cancel() to end of task", watch.read())


async def the_first_cancel_has_cut_clean_up_already() -> None:
    section("A second cancel() cuts clean-up")
    async with trio.open_nursery() as nursery:
        nursery.start_soon(work_then_clean_up, 0.30)
        with trio.CancelScope(shield=True):
            for which in ("first", "second"):
                await trio.sleep(0.01)
                log(f"the {which} cancel()")
                nursery.cancel_scope.cancel()


async def a_shielded_scope_withstands_any_number_of_cancels() -> None:
    section("A second cancel() against protected clean-up")

    async def cancel_twice(scope: trio.CancelScope) -> None:
        for _ in range(2):
            scope.cancel()
            await trio.sleep(0.01)

    async with trio.open_nursery() as nursery:
        with trio.CancelScope() as scope:
            nursery.start_soon(cancel_twice, scope)
            watch = Stopwatch()
            await work_then_clean_up(0.10, shield=True)
        row("the task ends at", watch.read())


async def a_swallowed_cancel_comes_again() -> None:
    section("A task that swallows the cancel")
    with trio.CancelScope() as scope:
        scope.cancel()
        try:
            await trio.sleep(10)
        except trio.Cancelled:
            log("caught the cancel")
        row("the next await", await outcome(trio.sleep(0.01)))
    row("cancelled()", scope.cancelled_caught)


async def a_cancel_cannot_be_taken_back() -> None:
    section("cancel() twice, then uncancel() twice")
    log("a scope has a flag and no counter, so there is nothing like uncancel()")
    with trio.CancelScope() as scope:
        scope.cancel()
        scope.cancel()
        row("cancel_called", scope.cancel_called)
        await trio.sleep(10)
    row("cancelled()", scope.cancelled_caught)


def run_cancels_a_system_task_and_its_clean_up() -> None:
    section("Shutdown with a leftover task")
    log("a nursery leaves no task over, so this one is a system task")

    async def main() -> None:
        trio.lowlevel.spawn_system_task(work_then_clean_up, 0.30)
        await trio.sleep(0)
        log("main returns")

    watch = Stopwatch()
    trio.run(main)
    row("run() lasts", watch.read())


if __name__ == "__main__":
    begin()
    trio.run(finally_without_await_runs_whole)
    trio.run(an_await_in_finally_is_cancelled_again)
    trio.run(the_first_cancel_has_cut_clean_up_already)
    trio.run(a_shielded_scope_withstands_any_number_of_cancels)
    trio.run(a_swallowed_cancel_comes_again)
    trio.run(a_cancel_cannot_be_taken_back)
    run_cancels_a_system_task_and_its_clean_up()

"""Inside a cancelled trio scope every await is cancelled again, unless it is shielded."""

import trio

from _report import Stopwatch, begin, row, section


async def cancel_then_clean_up(seconds: float, *, shield: bool) -> None:
    row("clean-up asks for", f"{seconds:.2f} s")
    watch = Stopwatch()
    with trio.CancelScope() as scope:
        try:
            scope.cancel()
            await trio.sleep(10)
        finally:
            try:
                with trio.CancelScope(shield=shield):
                    await trio.sleep(seconds)
            except trio.Cancelled:
                row("the await in clean-up", "is cut short")
                raise
            row("the await in clean-up", "completes")
    row("cancel() to end of task", watch.read())


async def an_await_in_finally_is_cancelled_again() -> None:
    section("Clean-up that awaits")
    for seconds in (0.05, 0.30):
        await cancel_then_clean_up(seconds, shield=False)


async def a_shielded_scope_lets_clean_up_finish() -> None:
    section("Clean-up in a shielded scope")
    await cancel_then_clean_up(0.05, shield=True)


if __name__ == "__main__":
    begin()
    trio.run(an_await_in_finally_is_cancelled_again)
    trio.run(a_shielded_scope_lets_clean_up_finish)

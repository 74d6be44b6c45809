"""What asyncio offers, and how it cancels, on each version of Python."""

import asyncio
import builtins
import importlib
import warnings

from _report import begin, describe, mro, outcome, row, section, yes_no


async def fail(error: Exception) -> None:
    raise error


def which_names_exist() -> None:
    for name in ("timeout", "timeout_at", "TaskGroup", "shield", "eager_task_factory"):
        row(f"asyncio.{name} exists", yes_no(hasattr(asyncio, name)))
    for name in ("cancelling", "uncancel"):
        row(f"Task.{name} exists", yes_no(hasattr(asyncio.Task, name)))
    row("Queue.shutdown exists", yes_no(hasattr(asyncio.Queue, "shutdown")))
    for name in ("ExceptionGroup", "BaseExceptionGroup"):
        row(f"{name} exists", yes_no(hasattr(builtins, name)))


def except_star_compiles() -> str:
    try:
        compile("try: pass\nexcept* ValueError: pass", "<probe>", "exec")
    except SyntaxError:
        return "no"
    return "yes"


def importing_the_call_graph() -> str:
    try:
        importlib.import_module("asyncio.graph")
    except ImportError as error:
        return describe(error)
    return "ok"


def how_the_classes_are_related() -> None:
    row("CancelledError's MRO", mro(asyncio.CancelledError))
    row("CancelledError is an Exception", yes_no(issubclass(asyncio.CancelledError, Exception)))
    row("asyncio.TimeoutError is the builtin", yes_no(asyncio.TimeoutError is TimeoutError))
    row("asyncio.TimeoutError's MRO", mro(asyncio.TimeoutError))
    row("Task is implemented in C", yes_no(asyncio.Task.__module__ == "_asyncio"))


def get_event_loop_with_no_loop() -> str:
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            asyncio.get_event_loop().close()
        except RuntimeError as error:
            return describe(error)
    return " + ".join(["a loop", *(warning.category.__name__ for warning in caught)])


async def wait_for_runs_in_the_callers_task() -> str:
    async def which_task() -> object:
        return asyncio.current_task()

    return yes_no(await asyncio.wait_for(which_task(), 10) is asyncio.current_task())


async def wait_for_of_a_body_that_swallows_the_cancel() -> str:
    async def stubborn() -> str:
        try:
            return await asyncio.sleep(10, "slept")
        except asyncio.CancelledError:
            return "value"

    return await outcome(asyncio.wait_for(stubborn(), 0.01))


async def uncancel_before_the_first_step_saves_the_task() -> str:
    task = asyncio.create_task(asyncio.sleep(0))
    task.cancel()
    task.uncancel()
    await asyncio.wait([task])
    return yes_no(not task.cancelled())


async def an_unentered_group_leaves_the_coroutine_unawaited() -> str:
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            asyncio.TaskGroup().create_task(asyncio.sleep(0))
        except RuntimeError:
            pass
    return yes_no(any("never awaited" in str(warning.message) for warning in caught))


async def a_childs_error_under_a_timeout() -> str:
    try:
        async with asyncio.timeout(10), asyncio.TaskGroup() as group:
            group.create_task(fail(ValueError()))
    except Exception as error:
        return describe(error)
    return "nothing is raised"


async def nested_groups_fail_together() -> str:
    class Outer(Exception):
        pass

    class Inner(Exception):
        pass

    async def nested_groups() -> None:
        async with asyncio.TaskGroup() as outer, asyncio.TaskGroup() as inner:
            outer.create_task(fail(Outer()))
            inner.create_task(fail(Inner()))
            await asyncio.Event().wait()

    task = asyncio.create_task(nested_groups())
    await asyncio.wait([task], timeout=1)
    return describe(task.exception()) if task.done() else "hangs"


if __name__ == "__main__":
    begin()

    section("Features")
    which_names_exist()
    row("except* compiles", except_star_compiles())
    row("import asyncio.graph", importing_the_call_graph())

    section("Classes")
    how_the_classes_are_related()

    section("Behaviour")
    # This comes first: after any asyncio.run(), every version raises RuntimeError.
    row("get_event_loop() with no loop", get_event_loop_with_no_loop())
    for label, scenario in {
        "wait_for runs in the caller's task": wait_for_runs_in_the_callers_task,
        "wait_for, the cancel swallowed": wait_for_of_a_body_that_swallows_the_cancel,
        "uncancel() saves an unstarted task": uncancel_before_the_first_step_saves_the_task,
        "unentered group warns 'never awaited'": an_unentered_group_leaves_the_coroutine_unawaited,
        "a child's error under a timeout": a_childs_error_under_a_timeout,
        "nested groups fail together": nested_groups_fail_together,
    }.items():
        row(label, asyncio.run(scenario()))

"""Changes to the source of asyncio 3.13, each with the probe that must notice it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """Replaces text that occurs exactly once in a file of asyncio."""

    file: str
    old: str
    new: str


@dataclass(frozen=True)
class Mutation:
    name: str
    probe: str
    edit: Edit
    # Task is implemented in C, so an edit to its Python twin counts only with PYTHON_TASK applied.
    needs_python_task: bool = False


PYTHON_TASK = Edit("tasks.py", "Task = _CTask = _asyncio.Task", "_CTask = _asyncio.Task")

MUTATIONS = [
    Mutation(
        "cancel-is-an-exception",
        "01_cancellederror_is_baseexception",
        Edit("exceptions.py", "CancelledError(BaseException)", "CancelledError(Exception)"),
    ),
    Mutation(
        "second-cancel-is-ignored",
        "02_finally_budget",
        Edit(
            "tasks.py",
            "# if self._num_cancels_requested > 1:",
            "if self._num_cancels_requested > 1: return False",
        ),
        needs_python_task=True,
    ),
    Mutation(
        "uncancel-does-nothing",
        "02_finally_budget",
        Edit("tasks.py", "self._num_cancels_requested -= 1", "pass"),
        needs_python_task=True,
    ),
    Mutation(
        "shutdown-gives-clean-up-a-budget",
        "02_finally_budget",
        Edit(
            "runners.py",
            "    for task in to_cancel:\n        task.cancel()\n",
            "    for task in to_cancel:\n        task.cancel()\n"
            "        loop.call_later(0.1, task.cancel)\n",
        ),
    ),
    Mutation(
        "timeout-drops-its-cause",
        "03_timeout_vs_wait_for",
        Edit("timeouts.py", "raise TimeoutError from exc_val", "raise TimeoutError from None"),
    ),
    Mutation(
        "timeout-claims-every-cancel",
        "03_timeout_vs_wait_for",
        Edit("timeouts.py", "uncancel() <= self._cancelling", "uncancel() >= 0"),
    ),
    Mutation(
        "timeout-fires-late",
        "03_timeout_vs_wait_for",
        Edit("timeouts.py", "loop.time() + delay if", "loop.time() + delay * 1.5 if"),
    ),
    Mutation(
        "shield-passes-the-cancel-on",
        "04_shield",
        Edit("tasks.py", "inner.remove_done_callback(_inner_done_callback)", "inner.cancel()"),
    ),
    Mutation(
        "group-spares-the-siblings",
        "05_taskgroup_cancellation",
        Edit("taskgroups.py", "                t.cancel()", "                pass"),
    ),
    Mutation(
        "group-keeps-one-error",
        "05_taskgroup_cancellation",
        Edit(
            "taskgroups.py",
            "self._errors.append(exc)\n        if",
            "self._errors = [exc]\n        if",
        ),
    ),
    Mutation(
        "slow-callbacks-go-unreported",
        "06_debug_slow_callback",
        Edit("base_events.py", "logger.warning('Executing", "logger.debug('Executing"),
    ),
    Mutation(
        "failed-group-accepts-tasks",
        "07_taskgroup_vs_gather",
        Edit(
            "taskgroups.py", "if self._aborting:\n            coro", "if False:\n            coro"
        ),
    ),
    Mutation(
        "group-wraps-an-outside-cancel",
        "08_timeout_taskgroup_order",
        Edit(
            "taskgroups.py",
            "raise propagate_cancellation_error",
            "raise BaseExceptionGroup('cancelled', [propagate_cancellation_error])",
        ),
    ),
    Mutation(
        "inner-group-swallows-the-outer-cancel",
        "09_nested_taskgroup_hang",
        Edit("taskgroups.py", "if self._parent_task.cancelling():", "if False:"),
    ),
    Mutation(
        "wait-for-makes-a-task",
        "version_matrix",
        Edit("tasks.py", "        return await fut\n", "        return await ensure_future(fut)\n"),
    ),
    Mutation(
        "timeout-leaves-the-context-chain",
        "version_drift",
        Edit("timeouts.py", "self._insert_timeout_error(exc_val)", "pass"),
    ),
]

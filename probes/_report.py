"""What the probes share: sections, rows and log lines, and short words for how things end."""

import gc
import itertools
import platform
import time
from collections.abc import Awaitable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from asyncio import Future

_section_numbers = itertools.count(1)


def begin() -> None:
    """Print the interpreter's version. Call it once, after the imports."""
    # A full collection over the imported modules would add milliseconds to a measured wait.
    gc.freeze()
    print("Python", platform.python_version())


def section(title: str) -> None:
    print(f"\n== {next(_section_numbers)}. {title}")


def row(label: str, value: object) -> None:
    print(f"  {label:<46}  {value}")


def log(text: str) -> None:
    print(f"    | {text}")


class Stopwatch:
    """Measures the time since it was made."""

    def __init__(self) -> None:
        self._start = time.monotonic()

    def read(self, decimals: int = 2) -> str:
        return f"{time.monotonic() - self._start:.{decimals}f} s"


def yes_no(fact: bool) -> str:
    return "yes" if fact else "no"


def mro(cls: type) -> str:
    return ", ".join(base.__name__ for base in cls.__mro__)


def describe(value: object) -> str:
    """An exception by its type, a group as ExceptionGroup[KeyError], anything else by its repr."""
    if isinstance(value, BaseExceptionGroup):
        return f"{type(value).__name__}[{', '.join(map(describe, value.exceptions))}]"
    return type(value).__name__ if isinstance(value, BaseException) else repr(value)


async def outcome(work: Awaitable[object]) -> str:
    """Await the work and say what it returns or raises."""
    try:
        return f"returns {describe(await work)}"
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        return f"raises {describe(error)}"


def state(task: "Future[Any]") -> str:
    """Where a task or future stands now, without waiting for it."""
    if not task.done():
        return "running"
    if task.cancelled():
        return "cancelled"
    error = task.exception()
    return f"raised {describe(error)}" if error else f"returned {describe(task.result())}"

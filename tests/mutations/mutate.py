"""Runs the lab against changed copies of asyncio, and fails unless it notices every change."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from catalogue import MUTATIONS, PYTHON_TASK, Edit, Mutation

ROOT = Path(__file__).resolve().parents[2]
RUNTIME = "3.13"  # The edits are written against its source, and it owns the shared goldens.


class CannotRun(Exception):
    """No verdict is possible: neither a pass nor a catch."""


@dataclass(frozen=True)
class Python:
    version: str
    path: str
    stdlib: Path


def find_python(labrun: str) -> Python:
    command = [labrun, "runtimes", "--lab", str(ROOT), "--json", "-"]
    listing = subprocess.run(command, capture_output=True, text=True)
    if not listing.stdout:
        raise CannotRun(f"labrun did not list its runtimes:\n{listing.stderr}")
    for runtime in json.loads(listing.stdout)["runtimes"]:
        if runtime["name"] == RUNTIME and runtime.get("path") and runtime.get("stdlib"):
            return Python(runtime["version"], runtime["path"], Path(runtime["stdlib"]))
    raise CannotRun(f"Python {RUNTIME} is not installed; run: labrun runtimes install")


def copy_asyncio(python: Python, edits: list[Edit], library: Path) -> None:
    package = library / "asyncio"
    shutil.copytree(python.stdlib / "asyncio", package, ignore=shutil.ignore_patterns("*.pyc"))
    for edit in edits:
        file = package / edit.file
        source = file.read_text(encoding="utf-8")
        if (count := source.count(edit.old)) != 1:
            raise CannotRun(f"{edit.old!r} is in asyncio/{edit.file} {count} times, not once")
        file.write_text(source.replace(edit.old, edit.new), encoding="utf-8")

    # Any probe would "catch" a copy that does not even load.
    loaded = subprocess.run(
        [
            python.path,
            "-c",
            "import asyncio; asyncio.run(asyncio.sleep(0)); print(asyncio.__file__)",
        ],
        env={**os.environ, "PYTHONPATH": str(library)},
        capture_output=True,
        text=True,
    )
    if not loaded.stdout.startswith(str(package)):
        raise CannotRun(f"the copy of asyncio does not load:\n{loaded.stdout}{loaded.stderr}")


def make_lab(python: Python, probes: set[str], library: Path, lab: Path) -> None:
    files = ["probes/_report.py"]
    for probe in probes:
        files += [f"probes/{probe}.py", f"expected/{probe}.txt"]
    for file in files:
        (lab / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, lab / file)
    settings = {
        "runtimes": {RUNTIME: {"python": python.version, "path": python.path}},
        "defaults": {"env": {"PYTHONPATH": str(library)}},
    }
    (lab / "lab.json").write_text(json.dumps(settings), encoding="utf-8")


def check(
    labrun: list[str], python: Python, edits: list[Edit], probes: set[str]
) -> tuple[bool, str]:
    """Whether the probes pass on a copy of asyncio with these edits, and what labrun printed."""
    with tempfile.TemporaryDirectory(prefix="labrun-mutate-") as scratch:
        library, lab = Path(scratch, "library"), Path(scratch, "lab")
        copy_asyncio(python, edits, library)
        make_lab(python, probes, library, lab)
        command = [*labrun, "--lab", str(lab), "--fail-fast"]
        result = subprocess.run(command, capture_output=True, text=True)
    output = result.stdout + result.stderr
    if result.returncode not in (0, 1):
        raise CannotRun(f"labrun exited with {result.returncode}:\n{output}")
    return result.returncode == 0, output


def run_controls(labrun: list[str], python: Python, mutations: list[Mutation]) -> None:
    """A catch counts only if the same probe passes on the same copy without the mutation."""
    controls = [
        ("an unchanged copy", [], {m.probe for m in mutations}),
        ("Task in Python", [PYTHON_TASK], {m.probe for m in mutations if m.needs_python_task}),
    ]
    for name, edits, probes in controls:
        if not probes:
            continue
        passed, output = check(labrun, python, edits, probes)
        if not passed:
            raise CannotRun(f"the control with {name} fails:\n{output}")
        print(f"  passed  control: {name}", flush=True)


def is_caught(labrun: list[str], python: Python, mutation: Mutation, verbose: bool) -> bool:
    edits = [PYTHON_TASK, mutation.edit] if mutation.needs_python_task else [mutation.edit]
    passed, output = check(labrun, python, edits, {mutation.probe})
    print(
        f"{'SURVIVED' if passed else 'caught':>8}  {mutation.name:<38}  {mutation.probe}",
        flush=True,
    )
    if verbose:
        print(output)
    return not passed


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/mutate", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="MUTATION", help="run only these")
    parser.add_argument("--labrun", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--fast", action="store_true", help="check with both shortcuts")
    parser.add_argument("-v", "--verbose", action="store_true", help="show labrun's diffs")
    arguments = parser.parse_args()
    known = {mutation.name: mutation for mutation in MUTATIONS}
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"no mutation is called {unknown[0]}; there are: {', '.join(known)}")
    mutations = [known[name] for name in arguments.names or known]
    labrun = [arguments.labrun, "check", *(["--fast"] if arguments.fast else ["--clock", "fast"])]

    try:
        python = find_python(arguments.labrun)
        run_controls(labrun, python, mutations)
        caught = sum(is_caught(labrun, python, m, arguments.verbose) for m in mutations)
    except (CannotRun, OSError) as error:
        print(f"mutate: {error}", file=sys.stderr)
        return 2
    print(f"\n{caught} of {len(mutations)} mutations caught on Python {python.version}")
    return 0 if caught == len(mutations) else 1


if __name__ == "__main__":
    sys.exit(main())

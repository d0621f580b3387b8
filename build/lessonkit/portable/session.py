"""Runs a page's programs in Pyodide, each from a clean slate. web/shared/types.js describes the JSON."""

import builtins
import contextlib
import functools
import importlib
import json
import math
import os
import random
import re
import shutil
import sys
import time
import types
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from lessonkit.portable.cells import Cells, Keyboard
from lessonkit.portable.compare import tidy
from lessonkit.portable.console import Ask, Console, Show
from lessonkit.portable.fixing import arrange
from lessonkit.portable.marking import Seen, judge, judge_code
from lessonkit.portable.testing import watch_test

Job = dict[str, Any]
Ending = dict[str, Any]

FOLDER = "/home/lesson"
MOST_SHOWN = 100_000
MOST_TESTED = 1_000_000


def start(data: str) -> Callable[[str, Show, Ask], Awaitable[str]]:
    """Return the function that runs a job. `data` is the folder that holds the lesson's files."""
    sys.dont_write_bytecode = True
    return functools.partial(run, data)


async def run(data: str, job_json: str, show: Show, ask: Ask) -> str:
    job = json.loads(job_json)
    ending = _test(data, job) if job["test"] else await _converse(data, job, show, ask)
    return json.dumps(ending)


async def _converse(data: str, job: Job, show: Show, ask: Ask) -> Ending:
    seed = os.urandom(16)
    typed: list[str] = []
    while True:
        ending = _attempt(data, job, Console(show, ask, typed, MOST_SHOWN), seed)
        if ending["kind"] != "asks":
            return ending
        if (line := await ask()) is None:
            return {"kind": "stopped"}
        typed.append(line)


def _test(data: str, job: Job) -> Ending:
    test = job["test"]
    if test.get("needs"):
        verdict = judge_code(test, job["source"])
        return {"kind": "finished", "passed": verdict.passed, **verdict._asdict()}
    parts: list[str] = []
    console = Console(parts.append, None, [], MOST_TESTED)
    with _clean_slate(data, job["name"], console) as namespace:
        cells = Cells(namespace)
        console.programs = cells.names
        random.seed(0)
        arrange(job["name"], test.get("random", []), bool(test["call"]))
        failure = _run_setup(cells, job, console)
        if failure is None:
            seen = watch_test(
                cells, job["name"], job["source"], test, lambda: "".join(parts), console.read_line
            )
        else:
            seen = Seen(error=failure.get("traceback", ""))
    if failure and failure["kind"] == "missing":
        return failure
    if console.halted:
        seen = seen._replace(stopped="input" if console.halted == "starved" else console.halted)
    verdict = judge(test, seen)
    return {"kind": "finished", "passed": verdict.passed, "printed": tidy(seen.output), **verdict._asdict()}


def _attempt(data: str, job: Job, console: Console, seed: bytes | int) -> Ending:
    with _clean_slate(data, job["name"], console) as namespace:
        cells = Cells(namespace)
        console.programs = cells.names
        random.seed(seed)
        ending = _run_cells(cells, job, console)
    return {"kind": console.halted} if console.halted else ending


def _run_setup(cells: Cells, job: Job, console: Console) -> Ending | None:
    """Runs the earlier code silently. Gives an ending if the program cannot follow it."""
    console.silent = True
    for number, setup in enumerate(job["setup"], 1):
        sys.stdin = Keyboard(setup["input"], console.read_line)
        raised = cells.run(f"<earlier code {number}>", setup["source"])
        if console.halted or (raised and (not setup["may_fail"] or _missing(raised, job))):
            return _failure(raised, job) if raised else {}
    console.silent = False
    return None


def _run_cells(cells: Cells, job: Job, console: Console) -> Ending:
    if (failure := _run_setup(cells, job, console)) is not None:
        return failure
    sys.stdin = Keyboard((), console.read_line)
    raised = cells.run(job["name"], job["source"], job["echo"])
    return _failure(raised, job) if raised else {"kind": "finished"}


def _failure(raised: dict[str, Any], job: Job) -> Ending:
    if module := _missing(raised, job):
        return {"kind": "missing", "module": module}
    lines = re.findall(rf'^  File "{re.escape(job["name"])}", line (\d+)', raised["traceback"], re.MULTILINE)
    return {
        "kind": "error",
        "traceback": raised["traceback"].rstrip(),
        "line": int(lines[-1]) if lines else None,
    }


def _missing(raised: dict[str, Any], job: Job) -> str | None:
    """Name the module, if the lesson's code could import it at build time. Any other is a typing slip."""
    named = raised["type"] == "ModuleNotFoundError" and re.search(r"'(\w+)", raised["message"])
    if not named or named[0] in job["expected_error"]:
        return None
    proven = "\n".join([job["original"], *(setup["source"] for setup in job["setup"])])
    mentioned = re.search(rf"^\s*(import|from)\b.*\b{named[1]}\b", proven, re.MULTILINE)
    return named[1] if mentioned or job["source"] == job["original"] else None


@contextlib.contextmanager
def _clean_slate(data: str, name: str, console: Console) -> Iterator[dict[str, Any]]:
    os.chdir("/")
    shutil.rmtree(FOLDER, ignore_errors=True)
    shutil.copytree(data, FOLDER)
    os.chdir(FOLDER)
    importlib.invalidate_caches()
    # What a program can change in these must not reach the next one.
    before = [(vars(module), vars(module).copy()) for module in (builtins, math, random, sys, time)]
    depth, sleep = sys.getrecursionlimit(), time.sleep
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main).update(__file__=name, __builtins__=builtins)
    sys.argv, sys.path = [name], [FOLDER, *sys.path]
    sys.stdout = sys.stderr = console.stream()
    time.sleep = lambda seconds: None if console.replaying else sleep(seconds)
    try:
        yield vars(main)
    finally:
        console.release()
        console.silent = True
        for names, saved in before:
            for key in names.keys() - saved.keys():
                del names[key]
            names.update(saved)
        sys.setrecursionlimit(depth)
        for key, module in list(sys.modules.items()):
            if (getattr(module, "__file__", None) or "").startswith(FOLDER):
                del sys.modules[key]

"""Runs a page's programs in Pyodide, each from a clean slate. types.js describes a job and its ending."""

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

from cells import Cells, Keyboard
from compare import passes, tidy
from console import Console

FOLDER = "/home/lesson"
MOST_SHOWN = 100_000
MOST_TESTED = 1_000_000


def start(data):
    """`data` is the folder that holds the lesson's files. Returns the function that runs a job."""
    # A lesson's own files may have the names of these.
    sys.path.remove(os.path.dirname(__file__))
    for name in ("cells", "compare", "console", "session"):
        del sys.modules[name]
    sys.dont_write_bytecode = True
    return functools.partial(run, data)


async def run(data, job, show, ask):
    job = json.loads(job)
    ending = _test(data, job) if job["trial"] else await _converse(data, job, show, ask)
    return json.dumps(ending)


async def _converse(data, job, show, ask):
    seed, typed = os.urandom(16), []
    while True:
        ending = _attempt(data, job, Console(show, ask, typed, MOST_SHOWN), seed)
        if ending["kind"] != "asks":
            return ending
        if (line := await ask()) is None:
            return {"kind": "stopped"}
        typed.append(line)


def _test(data, job):
    trial, parts = job["trial"], []
    ending = _attempt(data, job, Console(parts.append, None, [], MOST_TESTED), 0)
    printed, failed = "".join(parts), ending["kind"] != "finished"
    passed = passes(trial["output"], trial["value"], printed, ending.get("result"), failed)
    return {**ending, "passed": passed, "printed": tidy(printed)}


def _attempt(data, job, console, seed):
    with _clean_slate(data, job["name"], console) as namespace:
        cells = Cells(namespace)
        console.programs = cells.names
        random.seed(seed)
        ending = _run_cells(cells, job, console)
    return {"kind": console.halted} if console.halted else ending


def _run_cells(cells, job, console):
    console.silent = True
    for number, setup in enumerate(job["setup"], 1):
        sys.stdin = Keyboard(setup["input"], console.read_line)
        raised = cells.run(f"<earlier code {number}>", setup["source"])
        if console.halted or (raised and (not setup["may_fail"] or _missing(raised, job))):
            return _failure(raised, job) if raised else {}
    console.silent = False
    trial = job["trial"] or {"input": (), "call": None}
    sys.stdin = Keyboard(trial["input"], console.read_line)
    if raised := cells.run(job["name"], job["source"], job["echo"] and not job["trial"]):
        return _failure(raised, job)
    value = cells.evaluate(trial["call"]) if trial["call"] and not console.halted else {}
    if "error" in value:
        return {"kind": "error", "traceback": value["error"]}
    return {"kind": "finished", "result": value.get("repr")}


def _failure(raised, job):
    if module := _missing(raised, job):
        return {"kind": "missing", "module": module}
    lines = re.findall(rf'^  File "{re.escape(job["name"])}", line (\d+)', raised["traceback"], re.MULTILINE)
    return {
        "kind": "error",
        "traceback": raised["traceback"].rstrip(),
        "line": int(lines[-1]) if lines else None,
    }


def _missing(raised, job):
    """The module, if the lesson's code could import it at build time. Any other is a slip in an edit."""
    named = raised["type"] == "ModuleNotFoundError" and re.search(r"'(\w+)", raised["message"])
    if not named or named[0] in job["expected_error"]:
        return None
    proven = "\n".join([job["original"], *(setup["source"] for setup in job["setup"])])
    mentioned = re.search(rf"^\s*(import|from)\b.*\b{named[1]}\b", proven, re.MULTILINE)
    return named[1] if mentioned or job["source"] == job["original"] else None


@contextlib.contextmanager
def _clean_slate(data, name, console):
    os.chdir("/")
    shutil.rmtree(FOLDER, ignore_errors=True)
    shutil.copytree(data, FOLDER)
    os.chdir(FOLDER)
    importlib.invalidate_caches()
    # What a program can change in these must not reach the next one.
    before = [(vars(module), vars(module).copy()) for module in (builtins, math, random, sys, time)]
    depth, sleep = sys.getrecursionlimit(), time.sleep
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__, main.__builtins__ = name, builtins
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

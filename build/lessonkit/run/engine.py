"""Makes the outcome of a job by running it."""

import json
import os
import time
from collections import Counter
from typing import Any, Literal

from lessonkit.run import codec, reading, variation
from lessonkit.run.interpreter import Interpreter
from lessonkit.run.jobs import Job, Outcome, Run
from lessonkit.run.launch import Launcher
from lessonkit.run.watch import Sources, watch
from lessonkit.run.workspace import HOMES, Scratch, Workspace

CHANCE: dict[str, Literal["random", "clock"]] = {"random": "random", "date": "clock", "timer": "clock"}
SMALL_PACKAGE = 10
"""In modules imported."""
PASSING_CAUSES = ("time", "memory", "exit", "process")
"""Stops that a busy machine can bring about."""


class Engine:
    """Holds the warm interpreters, so it serves one state of the installed packages."""

    def __init__(self, interpreter: Interpreter, fork: bool) -> None:
        self._workspace = Workspace(interpreter)
        self._launcher: Launcher
        if fork:
            from lessonkit.run.forks import Forks

            self._launcher = Forks(self._workspace)
        else:
            from lessonkit.run.fresh import FreshProcesses

            self._launcher = FreshProcesses(self._workspace)

    def outcome(self, job: Job) -> Outcome:
        if not job.cells:
            return Outcome((Run(()), Run(())))
        sources, preload, start = Sources(), reading.preload(job), time.time()
        # By way of JSON, as the child can be sent only plain types, never a subclass of `str`.
        cells = json.loads(json.dumps(job.cells, default=codec.plain))

        def run(seed: int, hash_seed: int) -> Run:
            with (
                self._workspace.scratch(job.files) as scratch,
                self._launcher.start(self._request(job, cells, preload, scratch, seed), hash_seed) as child,
            ):
                return watch(child, job, scratch.last_words, sources)

        runs = variation.vary(job, run, sources)
        if reading.asks_library_for_date(job):
            sources.drew_on.add("date")
        chance = frozenset(CHANCE[source] for source in sources.drew_on if source in CHANCE)
        outside, modules = self._outside(sources), tuple(sorted(sources.modules))
        edited = any(_saved_since(path, start) for path in (*outside, *modules))
        repeatable = sources.drew_on <= {"random"} and not edited and not any(map(_may_pass, runs))
        return Outcome(runs, chance, outside, modules, repeatable)

    def _request(
        self, job: Job, cells: Any, preload: tuple[str, ...], scratch: Scratch, seed: int
    ) -> dict[str, Any]:
        return {
            **codec.plain(scratch),
            "cells": cells,
            "modules": [
                name.removesuffix(".py").partition("/")[0] for name, _ in job.files if name.endswith(".py")
            ],
            "environment": dict.fromkeys(HOMES, scratch.home),
            "writable": [scratch.home, self._workspace.fonts],
            "seconds": job.seconds,
            "output_bytes": job.output_bytes,
            "memory_bytes": job.memory_bytes,
            "preload": preload,
            "seed": seed,
            "figures": seed < variation.DRAWN_RUNS,
        }

    def _outside(self, sources: Sources) -> tuple[str, ...]:
        """Modules count too if people might edit them: an editable install's, and a small package's."""
        installed = tuple(os.path.join(path, "") for path in self._workspace.interpreter.package_folders)
        known = (*installed, os.path.join(self._workspace.root, ""))
        packages = {
            path: path.removeprefix(folder).partition(os.sep)[0]
            for path in sources.modules
            for folder in installed
            if path.startswith(folder)
        }
        sizes = Counter(packages.values())
        modules = {path for path in sources.modules if sizes[packages.get(path, "")] <= SMALL_PACKAGE}
        return tuple(sorted(modules | {path for path in sources.read if not path.startswith(known)}))

    def stop(self) -> None:
        self._launcher.close()

    def close(self) -> None:
        self.stop()
        self._workspace.close()


def _saved_since(path: str, start: float) -> bool:
    try:
        return start < os.path.getmtime(path) <= time.time()
    except (OSError, ValueError):
        return False


def _may_pass(run: Run) -> bool:
    """Whether the run ended for a reason that nothing in the cache's key accounts for."""
    not_found = any(cell.raised and cell.raised.type == "ModuleNotFoundError" for cell in run.cells)
    return not_found or (run.stopped is not None and run.stopped.cause in PASSING_CAUSES)

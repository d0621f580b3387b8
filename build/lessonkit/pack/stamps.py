"""Digests of everything that can change a pack."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from lessonkit.places import PACKAGE, TEMPLATES, WEB, files_in, overrides_for
from lessonkit.run.digest import file_digest, text_digest
from lessonkit.run.interpreter import Interpreter, find_interpreter
from lessonkit.spec.find import course_file

TICK_NS = 20_000_000
"""File times come from a coarser clock, and can trail it by this much."""


def digest(*parts: object) -> str:
    return text_digest(repr(parts))


class Stamps:
    """Reads each file once, so make a new one for each build."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._started = time.time_ns()
        ours = [(file.name, file.stat()) for folder in (PACKAGE, TEMPLATES, WEB) for file in files_in(folder)]
        self.machine = digest(
            [(name, status.st_size, status.st_mtime_ns) for name, status in ours],
            interpreter.fingerprint(),
            find_interpreter(None).fingerprint(),  # It holds the libraries that render.
        )
        self._contents: dict[Path, str] = {}
        self._courses: dict[Path, str] = {}

    def content(self, file: Path) -> str:
        if file not in self._contents:
            try:
                self._contents[file] = file_digest(file)
            except OSError as error:
                self._contents[file] = digest(error.errno, sorted(os.listdir(file)) if file.is_dir() else [])
        return self._contents[file]

    def course(self, folder: Path) -> str:
        if folder not in self._courses:
            settings, overrides = course_file(folder), overrides_for(folder)
            files = [*([settings] if settings else []), *(files_in(overrides) if overrides else [])]
            self._courses[folder] = digest(self.machine, [(file.name, self.content(file)) for file in files])
        return self._courses[folder]

    def touched_since_start(self, files: Iterable[Path]) -> bool:
        """Tells whether a digest may be of other content than the build saw."""
        earliest, now = self._started - TICK_NS, time.time_ns()
        return any(file.exists() and earliest <= file.stat().st_mtime_ns <= now for file in files)

    def lesson(self, spec: Path, sources: Iterable[Path], linked: Iterable[Path]) -> str:
        contents = [self.content(file) for file in (spec, *sources)]
        return digest(self.course(spec.parent), str(spec), contents, [file.exists() for file in linked])

"""The two ways to start: as a server that forks for each run, or for one run."""

from __future__ import annotations

import marshal
import os
import sys

from . import chance, clock, figures, imports, processes, server
from .job import run_job


def serve(at_start: frozenset[str]) -> None:
    _prepare()
    run_job(server.serve(), at_start)


def once(at_start: frozenset[str]) -> None:
    _prepare()
    request = marshal.loads(sys.stdin.buffer.read())
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    run_job(request, at_start)


def _prepare() -> None:
    """All that is the same for every run. It comes before any library can take a copy of what it replaces."""
    for part in (imports, chance, clock, figures, processes):
        part.install()
    imports.module_files()  # Those that Python starts with are no part of any run.

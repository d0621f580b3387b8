"""Defines what the two ways of starting a run have in common."""

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any, Protocol

START_SECONDS = 120
"""How long an interpreter may take to start, with its libraries, on a slow machine."""
CHATTY_READS = 20


def chunks(pipe: int) -> Iterator[bytes]:
    """Reads to the end. A chatty program's output is left to pile up: waking for each `print` slows both."""
    small_reads = 0
    while chunk := os.read(pipe, 2**16):
        small_reads = small_reads + 1 if len(chunk) < 2**12 else 0
        if small_reads > CHATTY_READS:
            time.sleep(0.002)
        yield chunk


class Closed(Exception):
    """Says that the runner was closed while it had work to do."""


class Child(Protocol):
    modules: list[str]
    """The files of installed modules that it was born with."""

    def read(self, seconds: float) -> bytes | None:
        """Returns more output and messages: none once no process holds the pipe, and None if time ran out."""


class Launcher(Protocol):
    def start(
        self, request: dict[str, Any], hash_seed: int, rules: int | None
    ) -> AbstractContextManager[Child]:
        """Starts a run under Landlock's `rules`. Leaving the context ends it and all that it started."""

    def close(self) -> None: ...

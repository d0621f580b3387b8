"""What the two ways of starting a run have in common."""

from contextlib import AbstractContextManager
from typing import Any, Protocol

START_SECONDS = 120
"""How long an interpreter may take to start, with its libraries, on a slow machine."""


class Closed(Exception):
    """The runner was closed while it had work to do."""


class Child(Protocol):
    def read(self, seconds: float) -> bytes | None:
        """More of its output and messages. Empty once no process holds the pipe; None if time ran out."""


class Launcher(Protocol):
    def start(
        self, request: dict[str, Any], hash_seed: int, preload: tuple[str, ...]
    ) -> AbstractContextManager[Child]:
        """Leaving the context ends the child and all that it started."""

    def close(self) -> None: ...

"""What checking a lesson finds."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lessonkit.document.lesson import Document
from lessonkit.problems import Position, Problem


@dataclass(frozen=True, slots=True)
class Claim:
    """One thing that a lesson says about code."""

    kind: str
    """`runs`, `output`, `error`, `answer`, `comment`, `fact`, `assert`, `test`, or an exercise's key."""
    at: Position
    status: Literal["proven", "failed", "unchecked"]
    problems: tuple[Problem, ...] = ()
    reason: str = ""
    """Why it is unchecked."""


@dataclass(frozen=True, slots=True)
class Update:
    """A stale `output` or `error` value, and the true one."""

    at: Position
    value: str


@dataclass(frozen=True, slots=True)
class Report:
    path: Path
    problems: tuple[Problem, ...]
    """All errors and warnings in file order, the claims' among them."""
    claims: tuple[Claim, ...] = ()
    updates: tuple[Update, ...] = ()
    document: Document | None = None
    """None if there are errors."""
    sources: tuple[Path, ...] = ()
    """Every other file that the result depends on or looked for: data, code, pictures."""
    linked: tuple[Path, ...] = ()
    """Lessons that must exist for its links to hold."""
    repeatable: bool = True
    """False if a result depended on the clock or a time-out, so that the next check may differ."""

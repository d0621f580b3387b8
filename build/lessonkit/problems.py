"""What can be wrong, and where. Any other exception is a bug in lessonkit."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True, order=True)
class Position:
    """A place in a file. Lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


NOWHERE = Position("")


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    at: Position
    message: str
    """One line that says what is wrong."""
    detail: str = ""
    """Further lines: a diff, a traceback, how to mend it."""
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return f"{self.at}: {self.severity}: {self.message}"


class LessonError(Exception):
    """An author's file has errors. Exit status 1."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class SetupError(Exception):
    """Wrong usage, or something is missing on the machine. Exit status 2."""


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)

"""What a kind of diagram is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from lessonkit.document.blocks import Picture
from lessonkit.programs.program import Program
from lessonkit.programs.result import Result
from lessonkit.spec.models import Diagram, Step

Place = tuple[int, int]
"""A start and an end in the source."""


@dataclass(frozen=True)
class Subject:
    """All that a diagram is drawn from."""

    keys: Diagram
    step: Step
    program: Program
    result: Result | None
    """None only for a kind that is no result, where the code is not run or is in error."""
    labels: Mapping[str, str]
    gaps: Sequence[Place] = ()
    """The pieces of the code that the diagram must not tell."""


class CannotDraw(Exception):
    def __init__(self, message: str, advice: str, line: int | None = None) -> None:
        """Stands at `line` of the code, or else at the step's `diagram`."""
        self.message, self.advice, self.line = message, advice, line


@dataclass(frozen=True)
class Kind:
    draw: Callable[[Subject], list[Picture]]
    is_result: bool = False
    """It comes from the run, so the code must run, and it is withheld with the output."""
    takes_line: bool = False
    adapt: Callable[[Program, Diagram], Program] = lambda program, keys: program
    """Changes how the step's program is run."""

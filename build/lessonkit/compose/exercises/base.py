"""What every exercise is given, and what it must provide."""

from abc import ABC, abstractmethod
from typing import ClassVar

from lessonkit.compose.context import Context
from lessonkit.compose.draft import Draft
from lessonkit.problems import Position
from lessonkit.prove.script import Script
from lessonkit.spec.models import Step


class Exercise(ABC):
    key: ClassVar[str]
    """The step's key that asks for it, which is also the kind of its claims."""
    needs: ClassVar[str] = "run"
    """`run` for Python that runs, `code` for any code, or nothing."""
    hides_output: ClassVar[bool] = False
    """The step's output would give the answer away."""
    hides_code: ClassVar[bool] = False
    """The step's code is the answer."""

    def __init__(self, step: Step, script: Script, context: Context) -> None:
        self.step, self.script, self.context = step, script, context
        self.findings = context.findings
        self.at = step.at_key(self.key)

    def order(self, last_cell: Script | None) -> None:  # noqa: B027
        """Asks the lab for runs beyond the step's own."""

    @abstractmethod
    def draft(self) -> Draft | None:
        """Proves the key and makes the question. None after an error."""

    def has_line(self, line: int, at: Position) -> bool:
        last = self.script.source.count("\n") + 1
        if line > last:
            advice = f"Count from the code's first line. The last is line {last}."
            self.findings.failed(self.key, at, f"the code has no line {line}", advice)
        return line <= last

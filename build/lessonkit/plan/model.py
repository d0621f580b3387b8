"""The frozen plan: a lesson's programs, each in its place, and the batches in which they run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lessonkit.document.blocks import TestCase
from lessonkit.exercises.contract import Exercise, Planned
from lessonkit.problems import Position
from lessonkit.programs.program import Batch, Program
from lessonkit.spec.models import Lesson, Question, Step, Task, TaskTest
from lessonkit.spec.values import Text


@dataclass(frozen=True, slots=True)
class AnswerSource:
    """What `answer_from` names."""

    part: Literal["output", "line", "error"]
    at: Position
    line: int = 0

    def __str__(self) -> str:
        return f"line {self.line} of the output" if self.line else f"the {self.part}"


@dataclass(frozen=True, eq=False)
class QuestionPlan:
    keys: Question
    source: AnswerSource | None
    """None for an answer in the author's words."""


@dataclass(frozen=True, eq=False)
class TestPlan:
    keys: TaskTest
    case: TestCase
    on_solution: Program
    on_starter: Program | None


@dataclass(frozen=True, eq=False)
class TaskPlan:
    keys: Task
    number: int
    starter: Program | None
    solution: Program | None
    tests: Sequence[TestPlan] = ()
    test_file: str = ""
    """The name of a file for the tests to run, where no starter has one."""


@dataclass(frozen=True, eq=False)
class StepPlan:
    keys: Step
    columns: Sequence[Program | None]
    program: Program | None
    tasks: Sequence[TaskPlan]
    stuck: Sequence[Program | None]
    exercise: Exercise | None
    planned: Planned | None = None
    """The exercise's own plan."""
    questions: Sequence[QuestionPlan] = ()

    @property
    def words_exercise(self) -> bool:
        """Beside an exercise, an `ask` with no answer of its own is the exercise's wording."""
        return bool(self.exercise) and not (self.keys.answer or self.keys.options or self.keys.answer_from)

    @property
    def listed(self) -> list[Program]:
        """The code of its columns, and then its own."""
        return [program for program in (*self.columns, self.program) if program and program.source]


@dataclass(frozen=True, eq=False)
class Plan:
    lesson: Lesson
    path: Path
    steps: Sequence[StepPlan]
    programs: Sequence[Program]
    """Those that the lesson's code keys give, in its order."""
    ids: Mapping[str, Program]
    fact_names: Sequence[Text]
    batches: Sequence[Batch]
    data: Mapping[str, Path]
    """Each of `files`, by its path in `code/`."""
    short_files: Mapping[Program, tuple[str, Program]]
    """A more readable setup for a program's file, and the experiment that shows whether it will do."""
    explained: frozenset[str]
    """Types of error whose cause is already reported, such as a missing package."""

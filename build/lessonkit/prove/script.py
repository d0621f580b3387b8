"""A piece of code with its claims and, once the lab has run, its results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lessonkit.document.blocks import Setup
from lessonkit.portable.compare import tidy
from lessonkit.problems import Position
from lessonkit.prove.source import Comment, cleaned, split_comments
from lessonkit.run.jobs import CellResult, Outcome, Stopped
from lessonkit.spec.values import Text

PYTHON = "python"


@dataclass(eq=False)
class Script:
    text: Text
    """As typed."""
    at: Position
    """Where the lesson gives the code, or names its file."""
    name: str
    """Its file name. The lab makes it safe and unique."""
    language: str = PYTHON
    runs: bool = True
    """False for unchecked code, other languages, and code that could not be loaded."""
    shown_only: bool = False
    """It is not meant to run."""
    file: Path | None = None
    uses: Sequence[Text] = ()
    input: Sequence[Text] = ()
    output: Text | None = None
    error: Text | None = None
    facts: Mapping[Text, Text] = field(default_factory=dict)
    asserts: Sequence[Text] = ()

    secret: str = ""
    """Why students must not get this code, such as `a solution`."""
    public: bool = False
    """Students get it, with all its setup."""
    withheld: bool = False
    """What it prints is an answer."""
    setup: tuple["Script", ...] = ()
    """All that runs before it, in order."""
    echo: bool = False
    """It is a notebook's cell."""
    follows_cells: bool = False
    """It sees the notebook so far, though it is no cell."""
    watch: tuple[str, ...] | None = None
    probes: tuple[str, ...] = ()
    """Further expressions to evaluate after it."""
    aloud: bool = False
    """What they print is part of its output."""
    spare_input: bool = False
    """It need not read all its input."""
    updatable: bool = False
    """Its `output` and `error` are values of their own in the lesson's file."""
    advice: str = ""
    """What to do about an error, where `error` cannot state it."""

    attempt: "Attempt | None" = None
    sound: bool = False
    """It ran, and ended as the lesson says: its results can be used."""

    def __post_init__(self) -> None:
        self.source = cleaned(self.text)
        self.comments: tuple[Comment, ...]
        # What runs is `bare`, so that no traceback can show a comment that is an answer.
        self.bare, self.comments = (
            split_comments(self.source) if self.language == PYTHON else (self.source, ())
        )

    def variant(self, source: str, at: Position) -> "Script":
        """Other code in this one's place, with none of its claims."""
        return Script(
            Text.placed(source, at), at, self.name, runs=self.runs, input=self.input, setup=self.setup,
            echo=self.echo, spare_input=True,
        )  # fmt: skip

    @property
    def shown(self) -> str:
        return self.bare if self.withheld else self.source

    @property
    def may_fail(self) -> bool:
        return self.echo or self.error is not None

    @cached_property
    def as_setup(self) -> Setup:
        return Setup(self.bare, tuple(map(str, self.input)), self.may_fail)

    @property
    def expressions(self) -> tuple[str, ...]:
        return tuple(str(text).strip() for text in (*self.facts.values(), *self.asserts, *self.probes))

    @cached_property
    def results(self) -> list[CellResult]:
        """One for each run that got as far as this code. The first is the one to show."""
        if self.attempt is None:
            return []
        index = self.attempt.places[self]
        return [run.cells[index] for run in self.attempt.outcome.runs if index < len(run.cells)]

    @property
    def result(self) -> CellResult:
        return self.results[0]

    @cached_property
    def printed(self) -> list[str]:
        """Each run's output, as a terminal shows it."""
        return [tidy(result.output) for result in self.results]

    @property
    def stopped(self) -> Stopped | None:
        """Why a run was ended in this code or before it."""
        if self.attempt is None:
            return None
        places, named = self.attempt.places, self.attempt.named
        stops = (run.stopped for run in self.attempt.outcome.runs if run.stopped)
        return next(
            (stop for stop in stops if places.get(named.get(stop.cell, self), 0) <= places[self]), None
        )


@dataclass(eq=False)
class Attempt:
    """A job: scripts that run one after another in one namespace."""

    scripts: tuple[Script, ...]
    outcome: Outcome = field(default_factory=lambda: Outcome(()))

    @cached_property
    def places(self) -> dict[Script, int]:
        return {script: index for index, script in enumerate(self.scripts)}

    @cached_property
    def named(self) -> dict[str, Script]:
        return {script.name: script for script in self.scripts}

    @cached_property
    def first_surprise(self) -> int:
        """The index of the first script that raised an error that the lesson does not state."""
        surprises = (
            index
            for run in self.outcome.runs
            for index, (script, result) in enumerate(zip(self.scripts, run.cells, strict=False))
            if result.raised and script.error is None
        )
        return min(surprises, default=len(self.scripts))

"""Holds a source as a flat list of pieces, and gathers what the author should look at."""

from dataclasses import dataclass, field
from typing import Literal

from lessonkit.problems import LessonError, Position, Problem

Role = Literal["", "answer", "hint", "note", "folded"]
"""Empty for what students may read. `folded` is hidden by the source, which does not say what it is."""


@dataclass(eq=False)
class Piece:
    kind: Literal["text", "heading", "block", "fence", "picture", "class", "pause", "other"] = "other"
    """A `block` is a table or a formula. Each subclass is an `other`."""
    text: str = ""
    """A lesson's Markdown. For a fence or a listing its content, and for a picture its description."""
    line: int = 0
    info: str = ""
    """A fence's language, a picture's address, or what makes a break: a `rule`, `exercise` or `inset`."""
    level: int = 0
    depth: int = 0
    """The number of lists that it is inside."""
    marker: str = ""
    """`-` or `3.` if it opens a list item."""
    is_spoken: bool = False
    """It is an answer that the source gives in a speaker's note."""
    is_fragment: bool = False
    quoted: bool = False
    role: Role = ""
    label: str = ""
    """Of the exercise that it opens, or whose solution it is part of."""

    @property
    def is_words(self) -> bool:
        return self.kind in ("text", "heading")

    @property
    def is_numbered(self) -> bool:
        return self.marker[:-1].isdigit()


class Break(Piece):
    """The start of a slide. Its text is the title, unless a heading follows."""


@dataclass(eq=False)
class Listing(Piece):
    """A Python program or a `>>>` session, with what the source says of it."""

    output: str | None = None
    error: str | None = None
    results: Literal["unstated", "shown", "hidden"] = "unstated"
    """What a reader of the source sees of its run."""
    is_cell: bool = False
    """The source's own tool runs it, after the cells above."""
    alt: str = ""
    uses: list["Listing"] = field(default_factory=list)
    needs_a_solution: bool = False
    place: Literal["prose", "step", "task"] = "prose"
    """Where the lesson holds it: in a fence, as a step's or a column's code, or as a starter or solution."""


@dataclass
class Remarks:
    file: str
    problems: list[Problem] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)

    def warn(self, line: int, message: str, detail: str = "") -> None:
        self.problems.append(Problem(Position(self.file, line), message, detail, "warning"))

    def error(self, line: int, message: str, detail: str = "") -> LessonError:
        return LessonError(Problem(Position(self.file, line), message, detail))

    def keep(self, line: int, what: str, words: str) -> None:
        """Keeps words that no key suits, as a comment."""
        if (entry := f"{what}: {words}") not in self.unplaced:
            self.unplaced.append(entry)
            self.warn(line, f"a lesson has no place for this {what}", "It is a comment at the file's end.")

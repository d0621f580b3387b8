"""A flowchart as boxes and arrows, before any of them has a place."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Symbol = Literal["terminal", "process", "data", "subroutine", "decision", "connector"]
"""`data` is input or output."""


class Box(NamedTuple):
    symbol: Symbol
    texts: tuple[str, ...]
    """One for each statement in it."""
    line: int = 0
    """Of the code, or 0 for a box that stands for no line."""


class Arrow(NamedTuple):
    source: int
    target: int
    answer: bool | None = None
    """Of the decision that it leaves."""

    @property
    def goes_back(self) -> bool:
        return self.target <= self.source


@dataclass(frozen=True)
class Chart:
    boxes: tuple[Box, ...]
    """In the order of the code. The first is where the chart starts."""
    arrows: tuple[Arrow, ...]

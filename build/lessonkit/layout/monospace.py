"""Wraps lines of code and output. The deck shows exactly these rows."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from lessonkit.document.blocks import Code
from lessonkit.layout.geometry import GUTTER_SPACE, HANG, PAD_X
from lessonkit.layout.metrics import MONOSPACE, code_widths

NARROWEST = 8 * MONOSPACE


class Wrapped(NamedTuple):
    rows: tuple[str, ...]
    hang: int = 0
    """The indent of every row but the first, in characters."""


def gutter_characters(code: Code) -> float:
    """Measures the room before each line. Labels only grow down a listing."""
    return len(code.gutter[-1]) + GUTTER_SPACE if code.gutter else 0


def room(width: float, size: int, gutter: float = 0) -> float:
    """Returns the em that a box leaves for text."""
    return (width - 2 * PAD_X - 1) / size - gutter * MONOSPACE


def wrap(line: str, width: float) -> Wrapped:
    if line.isascii() and len(line) * MONOSPACE <= width:
        return Wrapped((line,))
    edges = [0.0, *accumulate(map(code_widths().__getitem__, line))]
    indent = len(line) - len(line.lstrip(" "))
    hang = min(indent + HANG, int(width / MONOSPACE / 3))
    rows: list[str] = []
    start = 0
    while start < len(line):
        free = width - (hang * MONOSPACE if rows else 0)
        stop = max(start + 1, bisect_right(edges, edges[start] + free) - 1)
        if stop < len(line):
            earliest = max(start + (stop - start) // 2, indent)
            stop = next(
                (at + 1 for mark in (", ", " ", ",", "(") if (at := _last(line, mark, earliest, stop))), stop
            )
        rows.append(line[start:stop])
        start = stop
    return Wrapped(tuple(rows), hang)


def _last(line: str, mark: str, start: int, stop: int) -> int:
    """Finds the last character of the last `mark` in that range, or returns 0."""
    at = line.rfind(mark, start, stop)
    return at + len(mark) - 1 if at >= 0 else 0

"""The size and the outline of each symbol."""

from typing import NamedTuple

from lessonkit.diagrams.canvas import PAPER, SHADE, Canvas, Point, numbers, text_width
from lessonkit.diagrams.flowchart.chart import Box, Symbol
from lessonkit.diagrams.flowchart.wrapping import wrapped

LINE_HEIGHT = 23
_PAD_X, _PAD_Y = 10, 5
_SLANT, _BAR = 14, 9
_POINTS = 20
"""How far a diamond reaches above and below its text."""


class Wrap(NamedTuple):
    """The most characters in a line."""

    box: int
    decision: int


class Shape(NamedTuple):
    symbol: Symbol
    lines: tuple[str, ...]
    width: float
    height: float

    @property
    def inset(self) -> float:
        """How far the middle of its side is from its full width."""
        return _SLANT / 2 if self.symbol == "data" else 0


def shape_of(box: Box, wrap: Wrap) -> Shape:
    most = wrap.decision if box.symbol == "decision" else wrap.box
    # Where statements share a box, each line is one of them.
    lines = box.texts if len(box.texts) > 1 else wrapped(box.texts[0], most)
    width, height = max(map(text_width, lines)), LINE_HEIGHT * len(lines)
    if box.symbol == "decision":
        tall = height + 2 * _POINTS + LINE_HEIGHT / 2 * (len(lines) - 1)
        wide = max(_diamond_width(line, row - (len(lines) - 1) / 2, tall) for row, line in enumerate(lines))
        return Shape(box.symbol, lines, max(wide, 110), tall)
    if box.symbol == "connector":
        return Shape(box.symbol, lines, 36, 36)
    ends = {"terminal": 2 * _PAD_X, "data": 1.5 * _SLANT, "subroutine": 2 * _BAR}.get(box.symbol, 0)
    return Shape(box.symbol, lines, max(width + 2 * _PAD_X + ends, 90), height + 2 * _PAD_Y)


def _diamond_width(line: str, from_middle: float, height: float) -> float:
    """Keeps the corners of a line, so many lines from the middle, inside the sloping sides."""
    # A blank lies lower than any letter.
    half = 14 if "_" in (line[:1], line[-1:]) else 10
    return (text_width(line) + 12) / (1 - 2 * (abs(from_middle) * LINE_HEIGHT + half) / height)


def draw_shape(canvas: Canvas, shape: Shape, centre: Point) -> None:
    x, y = centre
    left, right = x - shape.width / 2, x + shape.width / 2
    top, bottom = y - shape.height / 2, y + shape.height / 2
    if shape.symbol == "decision":
        canvas.path(f"M{numbers(x, top, right, y, x, bottom, left, y)}Z", fill=PAPER)
    elif shape.symbol == "data":
        corners = numbers(left + _SLANT, top, right, top, right - _SLANT, bottom, left, bottom)
        canvas.path(f"M{corners}Z", fill=PAPER)
    elif shape.symbol in ("terminal", "connector"):
        fill = SHADE if shape.symbol == "terminal" else PAPER
        canvas.rect((left, top), shape.width, shape.height, fill=fill, radius=min(shape.height / 2, 24))
    else:
        canvas.rect((left, top), shape.width, shape.height, fill=PAPER)
    if shape.symbol == "subroutine":
        canvas.path("".join(f"M{numbers(bar, top, bar, bottom)}" for bar in (left + _BAR, right - _BAR)))
    for row, line in enumerate(shape.lines):
        canvas.text((x, y + (row - (len(shape.lines) - 1) / 2) * LINE_HEIGHT), line)

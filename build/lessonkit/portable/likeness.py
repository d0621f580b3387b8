"""Compares two drawings by where their ink lies, so the order and direction of the strokes do not count.

Nor do the turtles themselves, or where in the window a drawing stands: a cropped picture does not show that.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lessonkit.portable.drawings import BLACK, WHITE, Drawing, Frame, Mark, bounds_of, drawing_svg, frame_of

CELLS_ACROSS = 200
"""Ink agrees with ink in the next cell, so drawings may differ by a hundredth of their size at most."""
MOST_SAMPLES = 2_000_000
"""A very dense drawing is compared on a coarser grid."""
SMALLEST_DOT = 3
"""A move of no length leaves a speck, which nobody meant to draw."""
TARGET_COLOUR, MISS_COLOUR = "#b4c0d2", "#b0124a"
_BORDER = 4


class Regard(NamedTuple):
    """What counts besides the shape."""

    colours: bool = True
    widths: bool = True


SHAPE_ALONE = Regard(False, False)


def regard_for(target: Drawing) -> Regard:
    """Lets colours and pen sizes count only if the target chose any."""
    colours = colours_of(target) not in ([], [BLACK])
    return Regard(colours, any(width != 1 for width in pen_widths_of(target)))


def meets(target: Drawing, drawing: Drawing, regard: Regard) -> bool:
    """Compares them, but takes any colour of pen where the target chose only those of its fills."""
    if looks_alike(target, drawing, regard):
        return True
    if not regard.colours or any(mark.colour not in ("", BLACK) for mark in target.marks):
        return False
    in_black = [mark._replace(colour=mark.colour and BLACK) for mark in drawing.marks]
    return looks_alike(target, drawing._replace(marks=in_black), regard)


def colours_of(drawing: Drawing) -> list[str]:
    used = {colour for mark in drawing.marks for colour in (mark.colour, mark.fill) if colour}
    return sorted(used if drawing.background == WHITE else used | {drawing.background})


def pen_widths_of(drawing: Drawing) -> list[float]:
    return sorted({mark.width for mark in drawing.marks if mark.kind == "line" and not mark.is_dot})


def words_of(drawing: Drawing) -> list[str]:
    return sorted(word for mark in drawing.marks if mark.kind == "text" for word in mark.text.split())


def looks_alike(one: Drawing, other: Drawing, regard: Regard) -> bool:
    if words_of(one) != words_of(other) or _images_of(one) != _images_of(other):
        return False
    if regard.colours and one.background != other.background:
        return False
    if (one.background, one.marks) == (other.background, other.marks):
        return True
    frames = ink_bounds(one), ink_bounds(other)
    longest = max(side for frame in frames for side in (frame.width, frame.height))
    ink = max(sum(map(Mark.length, drawing.marks)) for drawing in (one, other))
    cell = max(longest / CELLS_ACROSS, min(1, longest / 40), ink / MOST_SAMPLES, 0.01)
    if max(abs(frames[0].width - frames[1].width), abs(frames[0].height - frames[1].height)) > 4 * cell:
        return False
    side = int(longest / cell) + 2 * _BORDER
    first, second = _Grid(one, frames[0], cell, side, regard), _Grid(other, frames[1], cell, side, regard)
    return first.is_found_in(second) and second.is_found_in(first)


def _images_of(drawing: Drawing) -> list[str]:
    return sorted(mark.text for mark in drawing.marks if mark.kind == "image")


def _ink_of(drawing: Drawing) -> list[Mark]:
    drawn = (mark for mark in drawing.marks if mark.kind in ("line", "shape"))
    return [mark for mark in drawn if mark.width >= SMALLEST_DOT or not mark.is_dot]


def ink_bounds(drawing: Drawing) -> Frame:
    """Bounds the lines and shapes that stand out from the background."""
    return bounds_of(mark for mark in _ink_of(drawing) if {mark.colour, mark.fill} - {"", drawing.background})


class _Grid:
    """Holds a drawing in square cells: the colour that fills each, and the lines that pass through it."""

    def __init__(self, drawing: Drawing, frame: Frame, cell: float, side: int, regard: Regard) -> None:
        self._side, self._cell, self._centre = side, cell, frame.centre
        self._around = [row * side + column for row in (0, -1, 1) for column in (0, -1, 1)]

        def seen(colour: str) -> str:
            return colour if regard.colours else WHITE if colour == drawing.background else BLACK

        self.ground = [seen(drawing.background)] * side**2
        self._filled_at = [-1] * side**2
        drawn: dict[tuple[str, float], dict[int, int]] = defaultdict(dict)
        for turn, mark in enumerate(_ink_of(drawing)):
            corners = [self._placed(*corner) for corner in mark.corners()]
            width = round(mark.width) if regard.widths else 0
            if mark.is_dot:
                self._fill(_disc(*corners[0], mark.width / 2 / cell), seen(mark.colour), turn)
                width = 0
            elif mark.fill:
                self._fill(corners, seen(mark.fill), turn)
            if mark.colour:
                drawn[seen(mark.colour), width].update(dict.fromkeys(self._cells_along(corners), turn))
        self.lines: dict[int, set[tuple[str, float]]] = defaultdict(set)
        self._keep_visible(drawn)

    def _placed(self, x: float, y: float) -> tuple[float, float]:
        middle = self._side / 2 + 0.25  # Off the cells' edges, where rounding would decide.
        return (x - self._centre[0]) / self._cell + middle, (y - self._centre[1]) / self._cell + middle

    def _cells_along(self, corners: list[tuple[float, float]]) -> Iterator[int]:
        side = self._side
        for index in range(1, len(corners)):
            (x, y), (to_x, to_y) = corners[index - 1], corners[index]
            steps = int(max(abs(to_x - x), abs(to_y - y))) + 1
            across, down = (to_x - x) / steps, (to_y - y) / steps
            for step in range(steps + 1):
                column, row = int(x + across * step), int(y + down * step)
                if 0 < column < side - 1 and 0 < row < side - 1:
                    yield row * side + column

    def _fill(self, corners: list[tuple[float, float]], colour: str, turn: int) -> None:
        """Fills by the even-odd rule, as Tk does."""
        side = self._side
        crossings: dict[int, list[float]] = defaultdict(list)
        for index in range(1, len(corners)):
            (x, y), (to_x, to_y) = corners[index - 1], corners[index]
            first, stop = (math.ceil(end - 0.5) for end in sorted((y, to_y)))
            for row in range(max(1, first), min(side - 1, stop)):
                crossings[row].append(x + (to_x - x) * (row + 0.5 - y) / (to_y - y))
        for row, found in crossings.items():
            ends = [row * side + min(side - 1, max(1, round(x))) for x in sorted(found)]
            for index in range(1, len(ends), 2):
                start, stop = ends[index - 1], ends[index]
                self.ground[start:stop] = [colour] * (stop - start)
                self._filled_at[start:stop] = [turn] * (stop - start)

    def _keep_visible(self, drawn: dict[tuple[str, float], dict[int, int]]) -> None:
        """Leaves out the lines that a later fill covers, or that a pen of the ground's colour rubs out."""
        rubbed_at: dict[int, int] = {}
        for (colour, _), cells in drawn.items():
            for cell, turn in cells.items():
                if self.ground[cell] == colour:
                    rubbed_at[cell] = max(turn, rubbed_at.get(cell, -1))
        for pen, cells in drawn.items():
            for cell, turn in cells.items():
                is_covered = all(self._filled_at[cell + step] > turn for step in self._around)
                if not is_covered and rubbed_at.get(cell, -1) < turn:
                    self.lines[cell].add(pen)

    def is_found_in(self, other: _Grid) -> bool:
        for cell, colour in enumerate(self.ground):
            if colour != other.ground[cell] and not other._has_near(cell, colour, 0):
                return False
        return all(other._has_near(cell, *pen) for cell, pens in self.lines.items() for pen in pens)

    def _has_near(self, cell: int, colour: str, width: float) -> bool:
        """Looks for that colour as a fill, or as a line of that width. A width of 0 stands for any."""
        for step in self._around:
            pens = self.lines.get(cell + step, ())
            if self.ground[cell + step] == colour or (colour, width) in pens:
                return True
            if not width and any(colour == pen[0] for pen in pens):
                return True
        return False


def _disc(x: float, y: float, radius: float) -> list[tuple[float, float]]:
    sides = min(64, 8 + int(radius))
    angles = [math.tau * (corner % sides) / sides for corner in range(sides + 1)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _moved(drawing: Drawing, move: Callable[[float, float], tuple[float, float]]) -> Drawing:
    marks = [
        mark._replace(
            points=[part for pair in map(move, mark.points[::2], mark.points[1::2]) for part in pair]
        )
        for mark in drawing.marks
    ]
    return drawing._replace(marks=marks)


def is_other_size(target: Drawing, drawing: Drawing) -> bool:
    wanted, drawn = (max(frame.width, frame.height) for frame in map(ink_bounds, (target, drawing)))
    if not (wanted and drawn):
        return False
    return looks_alike(
        target, _moved(drawing, lambda x, y: (x * wanted / drawn, y * wanted / drawn)), SHAPE_ALONE
    )


def faces_other_way(target: Drawing, drawing: Drawing) -> bool:
    """Tries the mirror images and quarter turns, which mixing up `left` and `right` gives."""
    turns: list[Callable[[float, float], tuple[float, float]]] = [
        lambda x, y: (x, -y),
        lambda x, y: (-x, y),
        lambda x, y: (-x, -y),
        lambda x, y: (y, -x),
        lambda x, y: (-y, x),
    ]
    return any(looks_alike(target, _moved(drawing, turn), SHAPE_ALONE) for turn in turns)


def overlay_svg(target: Drawing, drawing: Drawing) -> str:
    """Lays a drawing in thin dark lines over its target in wide pale ones."""
    across, down = _best_shift(target, drawing)
    drawing = _moved(drawing, lambda x, y: (x + across, y + down))
    frame = frame_of(Drawing(marks=[*target.marks, *drawing.marks]))
    band = max(frame.width, frame.height) / (45 if len(target.marks) < 200 else 200)
    under = [_repainted(mark, TARGET_COLOUR, band, TARGET_COLOUR) for mark in target.marks]
    over = [_repainted(mark, MISS_COLOUR, 1, "") for mark in drawing.marks]
    return drawing_svg(Drawing(marks=[*under, *over]), frame)


def _repainted(mark: Mark, colour: str, width: float, fill: str) -> Mark:
    if mark.kind in ("text", "image"):
        return mark._replace(colour=colour)
    if mark.is_dot:
        ring = _disc(mark.points[0], mark.points[1], mark.width / 2)
        return Mark("shape", [part for corner in ring for part in corner], colour, width, fill)
    return mark._replace(colour=colour, width=width, fill=fill if mark.fill else "")


def _best_shift(target: Drawing, drawing: Drawing) -> tuple[float, float]:
    """Finds the move that puts most corners on the target's. With none better, both start where they did."""
    wanted, drawn = ink_bounds(target), ink_bounds(drawing)
    shifts = [(0.0, 0.0), (wanted.centre[0] - drawn.centre[0], wanted.centre[1] - drawn.centre[1])]
    shifts += [(wanted[x] - drawn[x], wanted[y] - drawn[y]) for x in (0, 2) for y in (1, 3)]
    corners = {(round(x), round(y)) for mark in target.marks for x, y in mark.corners()}
    own = {corner for mark in drawing.marks[:1000] for corner in mark.corners()}
    return max(shifts, key=lambda by: sum((round(x + by[0]), round(y + by[1])) in corners for x, y in own))

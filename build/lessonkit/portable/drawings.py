"""A turtle's drawing, and its picture as SVG. Lengths are turtle steps, and y runs down the page."""

from __future__ import annotations

import html
import itertools
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from lessonkit.portable.canvas import LINE_HEIGHT

WHITE, BLACK = "#ffffff", "#000000"
SMALLEST_FRAME = 80
LARGEST_PICTURE = 520, 300
"""In pixels, at its natural size."""
THINNEST_LINE = 1 / 170
"""As a share of the picture's longer side."""
FAINT = 1.6
"""A colour with less contrast than this is lost on a photocopy, so it gets a thin edge."""
_UNITS_IN_PIXEL = 25
_LARGEST_BULGE = 0.7
"""The sides of a turtle's circle lie this near to a true one, so a window shows no difference."""
_TYPEFACES = {
    "sans": "Arial,Liberation Sans,Helvetica,DejaVu Sans,sans-serif",
    "serif": "Times New Roman,Liberation Serif,Times,DejaVu Serif,serif",
    "mono": "Courier New,Liberation Mono,Courier,DejaVu Sans Mono,monospace",
}
_TEXT_STYLES = {
    "bold": 'font-weight="bold"',
    "italic": 'font-style="italic"',
    "underline": 'text-decoration="underline"',
}


class Mark(NamedTuple):
    kind: str
    """`line`, `shape`, `text` or `image`."""
    points: Sequence[float]
    """x and y in turn. A text or an image has two corners."""
    colour: str
    """Of a line, an outline or a text. Empty for none."""
    width: float
    """Of the pen, or the size of the type."""
    fill: str = ""
    text: str = ""
    """The words, or an image's data address."""
    look: str = ""
    """A text's typeface, anchor and styles."""

    @property
    def is_dot(self) -> bool:
        return self.kind == "line" and len(set(self.corners())) == 1

    def corners(self) -> list[tuple[float, float]]:
        """Lists the points of its path. A shape's comes back to its start."""
        corners = list(zip(self.points[::2], self.points[1::2]))  # noqa: B905 (Python 3.9 has no `strict`)
        return [*corners, corners[0]] if self.kind == "shape" else corners

    def length(self) -> float:
        corners = self.corners()
        return sum(map(math.dist, corners, corners[1:])) if self.kind in ("line", "shape") else 0


class Frame(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def resized(self, width: float, height: float) -> Frame:
        x, y = self.centre
        return Frame(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def joined(self, other: Frame) -> Frame:
        return Frame(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, other: Frame) -> Frame | None:
        shared = Frame(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return shared if shared.width >= 0 and shared.height >= 0 else None


class Drawing(NamedTuple):
    background: str = WHITE
    marks: Sequence[Mark] = ()
    """From the bottom up."""
    turtles: Sequence[Mark] = ()
    """The turtles themselves, where they are in the window."""
    edge: Frame | None = None
    """The window, if the program chose its size."""

    def without_turtles(self) -> Drawing:
        return self._replace(turtles=())


def drawing_from(described: dict[str, Any] | None) -> Drawing:
    """Reads what `TurtleWindow.drawing` gives."""
    if described is None:
        return Drawing()
    window = Frame(*described["window"])
    turtles = [Mark(*fields) for fields in described["turtles"]]
    return Drawing(
        described["background"],
        [Mark(*fields) for fields in described["marks"]],
        [turtle for turtle in turtles if bounds_of([turtle]).within(window)],
        window if described["has_own_size"] else None,
    )


def read_drawing(text: str | None) -> Drawing:
    """Reads the same, as JSON."""
    return drawing_from(json.loads(text) if text else None)


def bounds_of(marks: Iterable[Mark], with_pens: bool = False) -> Frame:
    xs: list[float] = []
    ys: list[float] = []
    for mark in marks:
        is_stroked = mark.colour and mark.kind != "text"
        half = mark.width / 2 if is_stroked and (with_pens or mark.is_dot) else 0
        across, down = mark.points[::2], mark.points[1::2]
        xs += min(across) - half, max(across) + half
        ys += min(down) - half, max(down) + half
    return Frame(min(xs), min(ys), max(xs), max(ys)) if xs else Frame(0, 0, 0, 0)


def frame_of(drawing: Drawing) -> Frame:
    """Crops to what is drawn, with a margin."""
    bounds = bounds_of([*drawing.marks, *drawing.turtles], with_pens=True)
    if drawing.edge:
        bounds = bounds.within(drawing.edge) or drawing.edge
    longest = max(bounds.width, bounds.height, SMALLEST_FRAME)
    margin = 0.08 * longest
    least = max(longest / 4, SMALLEST_FRAME / 2)
    width = max(bounds.width, least if bounds.height >= SMALLEST_FRAME else SMALLEST_FRAME)
    return bounds.resized(width + margin, max(bounds.height, least) + margin)


def picture_size(frame: Frame) -> tuple[int, int]:
    zoom = min(LARGEST_PICTURE[0] / frame.width, LARGEST_PICTURE[1] / frame.height)
    return round(frame.width * zoom), round(frame.height * zoom)


def drawing_svg(drawing: Drawing, frame: Frame, thinnest: float = THINNEST_LINE) -> str:
    width, height = picture_size(frame)
    # The box has the picture's shape exactly, or a sliver at its side would be left unpainted.
    across, down = width * _UNITS_IN_PIXEL, height * _UNITS_IN_PIXEL
    pen = _SvgPen(drawing, frame, min(across / frame.width, down / frame.height), thinnest)
    marks = [*drawing.marks, *drawing.turtles]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" '
        f'height="{height}" viewBox="0 0 {across} {down}">',
        f'<rect width="{across}" height="{down}" fill="{drawing.background}"/>',
        '<g fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">',
        *pen.edges(marks),
        *pen.elements(marks),
        "</g></svg>",
    ]
    return "".join(parts)


class _SvgPen:
    """Writes marks in whole units of the picture, which keeps large drawings short."""

    def __init__(self, drawing: Drawing, frame: Frame, zoom: float, thinnest: float) -> None:
        self.frame, self.zoom, self.background = frame, zoom, drawing.background
        longest = max(frame.width, frame.height)
        self.is_enlarged = longest < 600 and sum(len(mark.points) for mark in drawing.marks) < 40_000
        # A large drawing's lines are thickened to show from the back row, so far as they do not run together.
        ink = sum(mark.length() for mark in drawing.marks if mark.colour)
        room = frame.width * frame.height / (8 * ink + 1)
        self.thickening = max(0, min(longest * thinnest, room) - 1)
        self.edge = 0.6 * longest * thinnest if room > longest * thinnest else 0

    def edges(self, marks: Sequence[Mark]) -> Iterator[str]:
        """Outlines the faint marks. The outlines lie under all else, so they show only on the background."""
        colour = "#555555" if _contrast(self.background, BLACK) > 7 else "#bbbbbb"
        faint = [
            mark._replace(colour=colour, fill="", width=(mark.width if mark.colour else 0) + 2 * self.edge)
            for mark in (marks if self.edge else ())
            if mark.kind in ("line", "shape") and self._is_faint(mark.colour or mark.fill)
        ]
        return self.elements(faint)

    def _is_faint(self, colour: str) -> bool:
        return colour != self.background and _contrast(colour, self.background) < FAINT

    def elements(self, marks: Sequence[Mark]) -> Iterator[str]:
        for (kind, colour, width), alike in itertools.groupby(
            marks, lambda it: (it.kind, it.colour, it.width)
        ):
            stroke = self._stroke(colour, width + self.thickening)
            if kind == "line":
                # Programs that draw SVG slow down on one very long path.
                while batch := list(itertools.islice(alike, 25)):
                    yield f'<path{stroke} d="{"".join(map(self._path, batch))}"/>'
            elif kind == "shape":
                for mark in alike:
                    # A thicker outline would blur a solid stamp.
                    outline = self._stroke(colour, width) if mark.fill == colour else stroke
                    yield f'<path fill="{mark.fill or "none"}"{outline} d="{self._path(mark)}z"/>'
            else:
                yield from map(self._text if kind == "text" else self._image, alike)

    def _stroke(self, colour: str, width: float) -> str:
        return f' stroke="{colour}" stroke-width="{max(1, round(width * self.zoom))}"' if colour else ""

    def _placed(self, points: Sequence[float]) -> list[int]:
        origins = itertools.cycle(self.frame[:2])
        return [round((number - next(origins)) * self.zoom) for number in points]

    def _path(self, mark: Mark) -> str:
        placed = self._placed(mark.points)
        steps = [placed[index] - placed[index - 2] for index in range(2, len(placed))]
        if not any(steps):
            steps = [1, 0]  # Not every program draws a line of no length.
        bulges = _bulges(mark.corners()) if self.is_enlarged else {}
        if not bulges:
            return f"M{placed[0]} {placed[1]}l{' '.join(map(str, steps))}".replace(" -", "-")
        parts = [f"M{placed[0]} {placed[1]}"]
        for side in range(len(steps) // 2):
            step = complex(*steps[2 * side : 2 * side + 2])
            pull = step * complex(0.5, -2 * bulges.get(side, 0))
            parts.append(f"q{pull.real:.0f} {pull.imag:.0f} {step.real:.0f} {step.imag:.0f}")
        return "".join(parts)

    def _text(self, mark: Mark) -> str:
        left, top, right, _ = self._placed(mark.points)
        typeface, anchor, *styles = mark.look.split()
        lines, size = mark.text.split("\n"), mark.width * self.zoom
        # Several lines start under one another. One line keeps its anchor, whatever its true width.
        x, side = left, "start"
        if len(lines) == 1 and anchor != "sw":
            x, side = (right, "end") if anchor == "se" else ((left + right) // 2, "middle")
        look = " ".join(markup for style, markup in _TEXT_STYLES.items() if style in styles)
        if self._is_faint(mark.colour):
            look += f' stroke="#777777" stroke-width="{round(size / 40)}"'
        return "".join(
            f'<text x="{x}" y="{round(top + size * (LINE_HEIGHT * row + 0.92))}" fill="{mark.colour}" '
            f'font-family="{_TYPEFACES[typeface]}" font-size="{round(size)}" text-anchor="{side}" {look} '
            f'xml:space="preserve">{html.escape(printable(line))}</text>'
            for row, line in enumerate(lines)
        )

    def _image(self, mark: Mark) -> str:
        left, top, right, bottom = self._placed(mark.points)
        size = f'width="{right - left}" height="{bottom - top}"'
        return f'<image x="{left}" y="{top}" {size} xlink:href="{html.escape(mark.text)}"/>'


def _bulges(corners: list[tuple[float, float]]) -> dict[int, float]:
    """Finds the sides that make up a circle, whose corners would show once it is enlarged.

    Gives for each one's index how far the circle bulges from it, as a share of its length.
    """
    sides = [complex(*corners[index]) - complex(*corners[index - 1]) for index in range(1, len(corners))]
    bulges = {}
    for index in range(2, len(sides)):
        first, second, third = sides[index - 2 : index + 1]
        if not (first and second):
            continue
        turn, next_turn = second / first, third / second
        angle = math.atan2(turn.imag, turn.real)
        bulge = math.tan(angle / 4) / 2
        is_even = abs(turn - next_turn) < 0.03 and abs(abs(turn) - 1) < 0.02
        if is_even and 2 < abs(math.degrees(angle)) < 29 and abs(bulge * second) < _LARGEST_BULGE:
            bulges.update(dict.fromkeys(range(index - 2, index + 1), bulge))
    return bulges


def printable(text: str) -> str:
    """Puts a space for each character that XML cannot hold."""
    return "".join(letter if letter.isprintable() or letter == "\u200d" else " " for letter in text)


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (math.pow(part / 255, 2.2) for part in bytes.fromhex(colour[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue

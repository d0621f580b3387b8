"""Lays out one chart: tries placings, routes their arrows, and turns the best that fits into pixels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from lessonkit.diagrams.canvas import HEAD_WIDTH, MOST_HEIGHT, MOST_WIDTH, Point
from lessonkit.diagrams.flowchart.chart import Arrow, Chart
from lessonkit.diagrams.flowchart.placing import placings, size_cost
from lessonkit.diagrams.flowchart.routing import PITCH, Routed, Spot, heading, routed
from lessonkit.diagrams.flowchart.symbols import Shape, Wrap, shape_of

_WRAPS = (Wrap(34, 22), Wrap(22, 22), Wrap(16, 13))
_NARROWER = 1
"""What each further wrapping of the text costs."""
_MOST_TRIED, _ENOUGH = 10, 4
_MARGIN = 8
_CLEAR = 18, 12
"""From a box to a line that passes it, across and down."""
_ARROW = 28, 22
_BETWEEN_LINES = 20
_ANSWER_HEIGHT = 26

_Need = tuple[int, int, float]
"""Two lines of the grid, and the least distance between them."""


class Line(NamedTuple):
    arrow: Arrow
    points: tuple[Point, ...]
    """From the outline of its source to that of its target, or to the line that it merges with."""


@dataclass(frozen=True)
class Layout:
    chart: Chart
    shapes: Sequence[Shape]
    centres: Sequence[Point]
    lines: Sequence[Line]
    width: float
    height: float

    def relabelled(self, chart: Chart) -> "Layout":
        """Takes the connectors' letters from a chart that is otherwise the same."""
        shapes = [
            shape._replace(lines=box.texts) if box.symbol == "connector" else shape
            for shape, box in zip(self.shapes, chart.boxes, strict=True)
        ]
        return replace(self, chart=chart, shapes=shapes)


def laid_out(chart: Chart, answer_width: float) -> Layout | None:
    """Gives None if no way was found to fit a slide. `answer_width` is the room for Yes or No."""
    fitting: list[tuple[float, Layout]] = []
    tried: list[list[Shape]] = []
    for wrap in _WRAPS:
        shapes = [shape_of(box, wrap) for box in chart.boxes]
        if shapes in tried:
            continue
        enough = len(fitting) + _ENOUGH
        for placing in placings(chart, shapes)[:_MOST_TRIED]:
            cost = placing.cost + _NARROWER * len(tried)
            if len(fitting) == enough or any(cost >= best for best, _ in fitting):
                break
            if ways := routed(chart, placing.cells):
                layout = _in_pixels(chart, shapes, ways, answer_width)
                if layout.width <= MOST_WIDTH and layout.height <= MOST_HEIGHT:
                    fitting.append((cost + ways.cost + size_cost(layout.width, layout.height), layout))
        tried.append(shapes)
    return min(fitting, key=lambda each: each[0])[1] if fitting else None


def _in_pixels(chart: Chart, shapes: Sequence[Shape], ways: Routed, answer_width: float) -> Layout:
    xs, width = _positions(0, shapes, ways, answer_width)
    ys, height = _positions(1, shapes, ways, _ANSWER_HEIGHT)

    def point(spot: Spot) -> Point:
        return xs[spot[0]], ys[spot[1]]

    def on_outline(box: int, towards: Spot) -> Point:
        (x, y), shape = point(ways.centres[box]), shapes[box]
        across, down = heading(ways.centres[box], towards)
        return x + across * (shape.width / 2 - shape.inset), y + down * shape.height / 2

    lines = []
    for arrow, spots in ways.routes:
        enters = spots[-1] == ways.centres[arrow.target]
        end = on_outline(arrow.target, spots[-2]) if enters else point(spots[-1])
        lines.append(Line(arrow, (on_outline(arrow.source, spots[1]), *map(point, _bends(spots)), end)))
    centres = [point(ways.centres[box]) for box in range(len(shapes))]
    return Layout(chart, shapes, centres, lines, width, height)


def _bends(spots: Sequence[Spot]) -> list[Spot]:
    runs = pairwise(pairwise(spots))
    return [before[1] for before, after in runs if heading(*before) != heading(*after)]


def _positions(
    axis: int, shapes: Sequence[Shape], ways: Routed, answer: float
) -> tuple[dict[int, float], float]:
    """Gives a position to each column (axis 0) or row and each track that is used, and the length of all."""
    reaches = {
        centre: (shapes[box].width, shapes[box].height)[axis] / 2 for box, centre in ways.centres.items()
    }
    halves: dict[int, float] = {}
    for box, centre in ways.centres.items():
        # A Yes or No may stand under a diamond, beside its middle.
        half = max(reaches[centre], answer if shapes[box].symbol == "decision" else 0)
        halves[centre[axis]] = max(half, halves.get(centre[axis], 0))
    needs = [*_room_for_heads(axis, ways, reaches), *_room_for_answers(axis, ways, reaches, halves, answer)]
    used = {spot[axis] for _, spots in ways.routes for spot in (*_bends(spots), spots[-1])} | set(halves)
    positions: dict[int, float] = {}
    edge: float = _MARGIN
    for previous, at in pairwise([None, *sorted(used)]):
        assert at is not None
        if previous is not None:
            edge += (_BETWEEN_LINES, _CLEAR[axis], _ARROW[axis])[(previous in halves) + (at in halves)]
        least = [positions[low] + room for low, high, room in needs if high == at and low in positions]
        positions[at] = max([edge + halves.get(at, 0), *least])
        edge = positions[at] + halves.get(at, 0)
    return positions, edge + _MARGIN


def _room_for_heads(axis: int, ways: Routed, reaches: Mapping[Spot, float]) -> Iterator[_Need]:
    """Keeps an arrow's head clear of its last bend, and of any arrow that merges with it."""
    merges = {spots[-1] for _, spots in ways.routes}
    for _, spots in ways.routes:
        corners = merges.union(_bends(spots))
        start, end = [spots[0], *(spot for spot in spots[1:-1] if spot in corners)][-1], spots[-1]
        if start[axis] != end[axis]:
            low, high = sorted((start[axis], end[axis]))
            yield low, high, reaches.get(start, 0) + _ARROW[axis] + reaches.get(end, 0)


def _room_for_answers(
    axis: int, ways: Routed, reaches: Mapping[Spot, float], halves: Mapping[int, float], answer: float
) -> Iterator[_Need]:
    """Keeps the next tracks and the next boxes clear of a Yes or No."""
    for arrow, (start, following, *_) in ways.routes:
        if arrow.answer is not None and (way := heading(start, following)[axis]):
            for other in range(following[axis], following[axis] + way * PITCH, way):
                low, high = sorted((start[axis], other))
                yield low, high, reaches[start] + answer + halves.get(other, HEAD_WIDTH / 2)

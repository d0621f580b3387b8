"""Finds ways to stand a chart's boxes in the cells of a grid, with those most like a textbook's first.

Each box hangs from the last box that every path to it goes through. It stands below that one, beside it,
or at the top of a new column.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lessonkit.diagrams.canvas import MOST_HEIGHT, MOST_WIDTH
from lessonkit.diagrams.flowchart.chart import Chart
from lessonkit.diagrams.flowchart.symbols import Shape

Cell = tuple[int, int]
"""A column and a row."""

_LEAST_GAPS = 36, 25
_MOST_KEPT = 48

# What each departure from one column, read downwards, costs.
_BRANCH_BESIDE, _ROUND_A_BRANCH, _EXIT_BESIDE, _BODY_BESIDE, _STEP_BESIDE = 1, 2, 3, 4, 6
_NEW_COLUMN, _NEW_COLUMN_IN_LOOP = 3, 7
_PER_PIXEL = 1 / 1000, 1 / 200


class Placing(NamedTuple):
    cells: dict[int, Cell]
    """Of each box, in the order in which they were placed."""
    cost: float


def placings(chart: Chart, shapes: Sequence[Shape]) -> list[Placing]:
    """Gives only those that may fit a slide, though their arrows will need room too."""
    return _Placer(chart, shapes).arranged(0)


def size_cost(width: float, height: float) -> float:
    return width * _PER_PIXEL[0] + height * _PER_PIXEL[1]


class _Placer:
    def __init__(self, chart: Chart, shapes: Sequence[Shape]) -> None:
        self._shapes = shapes
        self._links = {(arrow.source, arrow.target) for arrow in chart.arrows}
        self._loops = [(arrow.target, arrow.source) for arrow in chart.arrows if arrow.goes_back]
        self._sources: list[list[int]] = [[] for _ in shapes]
        for arrow in chart.arrows:
            if not arrow.goes_back:
                self._sources[arrow.target].append(arrow.source)
        self._children: list[list[int]] = [[] for _ in shapes]
        parents = [0]
        for box in range(1, len(shapes)):
            # A connector that leads into the middle of the chart hangs from its target.
            above = set(self._sources[box]) or {
                target for at, target in self._links if at == box and target < box
            }
            while len(above) > 1:
                above = above - {max(above)} | {parents[max(above)]}
            parents.append(min(above, default=0))
            children = self._children[parents[box]]
            children.insert(0 if self._leads_into(box, parents[box]) else len(children), box)

    def arranged(self, head: int) -> list[Placing]:
        """Places a box, at the top left, and all that hangs from it."""
        ways = [Placing({head: (0, 0)}, 0)]
        while ways and self._children[head]:
            *branches, following = self._children[head]
            for branch in branches:
                ways = self._joined(ways, head, branch, self.arranged(branch))
            ways = self._joined(ways, head, following, [Placing({following: (0, 0)}, 0)])
            head = following
        return ways

    def _joined(self, ways: list[Placing], parent: int, child: int, parts: list[Placing]) -> list[Placing]:
        """Adds each part in each place, and keeps the best way to each outline."""
        best: dict[tuple[int, int, Cell], tuple[float, Placing]] = {}
        for way in ways:
            taken = set(way.cells.values())
            for (column, row), cost in self._moves(way, taken, parent, child):
                for part in parts:
                    moved = {box: (column + across, row + down) for box, (across, down) in part.cells.items()}
                    if not taken.isdisjoint(moved.values()):
                        continue
                    joined = Placing(way.cells | moved, way.cost + part.cost + cost)
                    widths, heights = self._sizes(joined)
                    width = sum(widths) + _LEAST_GAPS[0] * (len(widths) - 1)
                    height = sum(heights) + _LEAST_GAPS[1] * (len(heights) - 1)
                    rank, outline = (
                        joined.cost + size_cost(width, height),
                        (len(widths), len(heights), (column, row)),
                    )
                    fits = width < MOST_WIDTH and height < MOST_HEIGHT
                    if fits and (outline not in best or rank < best[outline][0]):
                        best[outline] = rank, joined
        return [way for _, way in sorted(best.values(), key=lambda ranked: ranked[0])[:_MOST_KEPT]]

    def _moves(self, way: Placing, taken: set[Cell], parent: int, child: int) -> Iterator[tuple[Cell, float]]:
        column, row = way.cells[parent]
        family = list(way.cells.values())[list(way.cells).index(parent) :]
        right, below = max(cell[0] for cell in family) + 1, max(cell[1] for cell in family) + 1
        if self._leads_into(child, parent):
            yield (column - 1, row), 0
            yield (column + 1, row), _BRANCH_BESIDE
            return
        is_linked = (parent, child) in self._links
        is_clear_below = not any((column, between) in taken for between in range(row + 1, below))
        yield (column, below), _ROUND_A_BRANCH if is_linked and not is_clear_below else 0
        if below > row + 1 and self._sources[child] == [parent]:
            yield (column, row + 1), 0
        for beside in sorted({column + 1 if is_linked else right, right}):
            if not any((between, row) in taken for between in range(column + 1, beside)):
                yield (beside, row), self._cost_beside(way, parent, child)
        if len(way.cells) > 1:
            in_loop = any(top < child <= last for top, last in self._loops)
            yield (max(cell[0] for cell in taken) + 1, 0), _NEW_COLUMN_IN_LOOP if in_loop else _NEW_COLUMN

    def _cost_beside(self, way: Placing, parent: int, child: int) -> float:
        if self._shapes[parent].symbol != "decision" or (parent, child) not in self._links:
            return _STEP_BESIDE if self._children[child] else _EXIT_BESIDE
        ends = [last for top, last in self._loops if top == parent]
        if ends:
            return _BODY_BESIDE if child <= max(ends) else _EXIT_BESIDE
        if child != parent + 1:
            return _ROUND_A_BRANCH
        # Where a chain of `elif` runs across, every Yes goes down.
        earlier = (source for source in self._sources[parent] if source != parent - 1 and source in way.cells)
        runs_across = any(way.cells[source][1] == way.cells[parent][1] for source in earlier)
        return _STEP_BESIDE if runs_across else _BRANCH_BESIDE

    def _leads_into(self, box: int, other: int) -> bool:
        return not self._sources[box] and (box, other) in self._links

    def _sizes(self, way: Placing) -> tuple[list[float], list[float]]:
        """Gives the width of each column and the height of each row."""
        widths: dict[int, float] = {}
        heights: dict[int, float] = {}
        for box, (column, row) in way.cells.items():
            shape = self._shapes[box]
            if shape.width > widths.get(column, 0):
                widths[column] = shape.width
            if shape.height > heights.get(row, 0):
                heights[row] = shape.height
        return list(widths.values()), list(heights.values())

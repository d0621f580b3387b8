"""Finds the arrangement of one slide's pieces that allows the largest type."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lessonkit.document import blocks as b
from lessonkit.layout import geometry as g
from lessonkit.layout.measure import SMALLEST_PICTURE, Room, measure, stack_height
from lessonkit.layout.slides import Body, Box, Listing, Options, Piece, Region, Scale

EXHIBITS = (Listing, b.Output, b.Picture)
_MOST_PIECES = 16  # More never fit on a slide.


class Frame(NamedTuple):
    """The part of a slide below its title, and the sizes allowed in it."""

    top: float
    scales: tuple[Scale, ...] = g.SCALES

    @property
    def height(self) -> float:
        return g.BODY_BOTTOM - self.top


class _Plan(NamedTuple):
    above: Sequence[Piece]
    left: Sequence[Piece] = ()
    right: Sequence[Piece] = ()
    split: int = 0


def arrange(pieces: Sequence[Piece], frame: Frame) -> Body | None:
    """Fits the pieces on one slide, or returns None."""
    if len(pieces) > _MOST_PIECES:
        return None
    plans = list(_plans(pieces))
    pictured = _count_pictures(pieces) > 0
    fitting = []
    for scale in frame.scales:
        fitter = _Fitter(frame, scale)
        for plan in plans:
            if body := fitter.fit(plan):
                fitting.append(body := _spread(body, frame))
                cramped = scale.prose > g.LARGE and body.regions[0].gap == g.GAP
                if not (pictured or cramped or is_strained(body)):
                    return body
    return max(fitting, key=legibility, default=None)


def _spread(body: Body, frame: Frame) -> Body:
    """Shares some spare height among the gaps, so that a short slide does not huddle at the top."""
    above, *sides = body.regions
    # A heading has to stay near what it heads.
    headed = any(isinstance(box.piece, b.Heading) for region in body.regions for box in region.boxes)
    for gap in g.WIDE_GAPS[1:] if headed else g.WIDE_GAPS:
        top = frame.top + gap - g.GAP
        below = top + (stack_height(above.boxes, gap) + gap if above.boxes else 0)
        regions = (replace(above, y=top, gap=gap), *(replace(side, y=below, gap=gap) for side in sides))
        if all(each.y + stack_height(each.boxes, gap) <= g.BODY_BOTTOM - gap for each in regions):
            return Body(body.scale, regions)
    return body


def is_strained(body: Body) -> bool:
    return any(box.strained for box in _boxes(body))


def legibility(body: Body) -> float:
    """Scores large type and pictures up. Wrapped code is bad, and worse in a narrow column."""
    boxes = list(_boxes(body))
    pictures = sum(box.width * box.height for box in boxes if isinstance(box.piece, b.Picture))
    strain = sum(150 if box.width < g.BODY_WIDTH else 100 for box in boxes if box.strained)
    return sum(body.scale) + math.sqrt(pictures) / 12 - strain


def _boxes(body: Body) -> Iterator[Box]:
    for region in body.regions:
        for box in region.boxes:
            yield box
            for stack in box.stacks:
                yield from stack


def _count_pictures(pieces: Sequence[Piece]) -> int:
    """Counts the most that stand above one another."""
    return sum(
        max(sum(isinstance(block, b.Picture) for block in column.blocks) for column in piece.blocks)
        if isinstance(piece, b.Columns)
        else isinstance(piece, b.Picture) or (isinstance(piece, Options) and piece.has_pictures)
        for piece in pieces
    )


def _plans(pieces: Sequence[Piece]) -> Iterator[_Plan]:
    """Yields one stack, then the ways to put code or a picture beside what goes with it."""
    yield _Plan(pieces)
    first = next((at for at, piece in enumerate(pieces) if isinstance(piece, EXHIBITS)), None)
    if first is None or any(isinstance(piece, b.Columns) for piece in pieces):
        return
    end = next((at for at in range(first, len(pieces)) if not isinstance(pieces[at], EXHIBITS)), len(pieces))
    lead = pieces[:first]
    for above, moved in ((lead, ()), ((), lead)) if lead else (((), ()),):
        for stop in range(end, first, -1):
            if right := (*moved, *pieces[stop:]):
                for split in g.SPLITS:
                    yield _Plan(above, pieces[first:stop], right, split)


class _Fitter:
    def __init__(self, frame: Frame, scale: Scale) -> None:
        self._frame, self._scale = frame, scale
        self._measured: dict[tuple[int, float], Box] = {}

    def fit(self, plan: _Plan) -> Body | None:
        width = g.left_width(plan.split)
        narrow = g.BODY_WIDTH - width - g.GUTTER < g.NARROWEST_PROSE * self._scale.prose
        if narrow and not all(isinstance(piece, EXHIBITS) for piece in plan.right):
            return None
        above = self._region(plan.above, g.MARGIN, self._frame.top, g.BODY_WIDTH)
        if not above or not plan.left:
            return Body(self._scale, (above,)) if above else None
        top = above.y + stack_height(above.boxes) + (g.GAP if above.boxes else 0)
        left = self._region(plan.left, g.MARGIN, top, width)
        right = left and self._region(
            plan.right, g.MARGIN + width + g.GUTTER, top, g.BODY_WIDTH - width - g.GUTTER
        )
        return Body(self._scale, (above, left, right)) if left and right else None

    def _region(self, pieces: Sequence[Piece], x: float, y: float, width: float) -> Region | None:
        boxes = [self._measure(piece, width) for piece in pieces]
        spare = g.BODY_BOTTOM - y - stack_height(boxes)
        if spare < 0:
            return None
        if pictures := _count_pictures(pieces):
            room = Room(width, self._scale, SMALLEST_PICTURE + spare / pictures)
            boxes = [measure(piece, room) for piece in pieces]
        return Region(x, y, width, tuple(boxes), g.GAP)

    def _measure(self, piece: Piece, width: float) -> Box:
        key = (id(piece), width)
        if key not in self._measured:
            self._measured[key] = measure(piece, Room(width, self._scale))
        return self._measured[key]

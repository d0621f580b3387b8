"""Continues what does not fit on one slide over several."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from lessonkit.document import blocks as b
from lessonkit.layout import geometry as g
from lessonkit.layout.arrange import Frame, arrange, is_strained
from lessonkit.layout.measure import Room, measure
from lessonkit.layout.pieces import pieces_of
from lessonkit.layout.slides import Body, Listing, Piece, Scale
from lessonkit.layout.split import Cutter, cutter

MOST_SLIDES = 60
"""For one run of content. Past it, something has gone wrong in the lesson."""


class DoesNotFit(Exception):
    def __init__(self, piece: Piece | None) -> None:
        self.piece = piece
        """None if there are too many slides."""


def paginate(pieces: Sequence[Piece], frame: Frame, pinned: Piece | None = None) -> list[Body]:
    """Fills slides. `pinned`, a question, opens each, unless it would leave too little room."""
    kept = [pinned] if pinned else []
    if body := arrange([*kept, *pieces], frame):
        return [body]
    smallest = frame.scales[-1]
    if pinned and measure(pinned, Room(g.BODY_WIDTH, smallest)).height > frame.height / 4:
        return paginate([pinned, *pieces], frame)
    try:
        fewest = _Pages(frame, smallest, kept).fill(pieces)
    except DoesNotFit:
        if not pinned:
            raise
        return paginate([pinned, *pieces], frame)
    for scale in frame.scales[:-1]:
        try:
            bodies = _Pages(frame, scale, kept, most=len(fewest)).fill(pieces)
        except DoesNotFit:
            continue
        if sum(map(is_strained, bodies)) <= sum(map(is_strained, fewest)):
            return bodies
    return fewest


class _Pages:
    def __init__(self, frame: Frame, scale: Scale, pinned: list[Piece], most: int = MOST_SLIDES) -> None:
        self._frame, self._pinned, self._most = frame, pinned, most
        self._room = Room(g.BODY_WIDTH, scale)
        self._whole = frame.height + g.GAP - sum(map(self._need, pinned))
        self._pages: list[list[Piece]] = [[]]
        self._cut_pages: set[int] = set()
        self._free = self._whole

    def fill(self, pieces: Sequence[Piece]) -> list[Body]:
        for piece in self._unstacked(pieces):
            need = self._need(piece)
            if need > self._whole:
                self._add_in_parts(piece)
                continue
            if need > self._free:
                self._turn(keep_heading=need)
            self._add(piece)
        return [self._body(index, page) for index, page in enumerate(self._pages)]

    def _body(self, index: int, page: list[Piece]) -> Body:
        # The parts of one piece keep one size. Any other slide takes the largest that fits it.
        frame = self._frame
        if index in self._cut_pages:
            frame = frame._replace(scales=(self._room.scale,), composes=False)
        body = arrange([*self._pinned, *page], frame)
        assert body
        return body

    def _unstacked(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        for piece in pieces:
            if isinstance(piece, b.Columns) and self._need(piece) > self._whole:
                for column in piece.blocks:
                    yield from pieces_of(column.blocks)
            else:
                yield piece

    def _need(self, piece: Piece) -> float:
        # The little extra keeps rounding from making a full slide too full.
        return measure(piece, self._room).height + g.GAP + 0.01

    def _add(self, piece: Piece) -> None:
        self._pages[-1].append(piece)
        self._free -= self._need(piece)

    def _turn(self, keep_heading: float) -> None:
        """Starts a slide, taking along a last heading if that leaves `keep_heading` free."""
        if len(self._pages) >= self._most:
            raise DoesNotFit(None)
        page = self._pages[-1]
        self._pages.append([])
        self._free = self._whole
        if (
            len(page) > 1
            and isinstance(page[-1], b.Heading)
            and self._need(page[-1]) + keep_heading <= self._whole
        ):
            self._add(page.pop())

    def _add_in_parts(self, piece: Piece) -> None:
        parts, start = cutter(piece), 0
        if self._free < self._whole / 2:
            self._turn(keep_heading=self._whole / 2)
        while start < parts.units:
            stop = self._stop(parts, start, isinstance(piece, Listing | b.Output))
            if stop > start:
                self._add(parts.cut(start, stop))
                self._cut_pages.add(len(self._pages) - 1)
            elif not self._pages[-1]:
                raise DoesNotFit(piece)
            if stop < parts.units:
                self._turn(keep_heading=self._whole)
            start = stop

    def _stop(self, parts: Cutter, start: int, in_lines: bool) -> int:
        stops = range(start + 1, min(parts.units, start + parts.most) + 1)
        count = bisect_right(stops, self._free, key=lambda stop: self._need(parts.cut(start, stop)))
        last = start + count
        if count == 0 or last == parts.units:
            return last
        if in_lines and count > 6:
            last = min(last, parts.units - 3)  # A line or two would look lost on the last slide.
        natural = max(range(last, last - count // 3 - 1, -1), key=parts.ease)
        return natural if self._need(parts.cut(start, natural)) <= self._free else start + count

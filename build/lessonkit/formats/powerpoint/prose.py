"""Paragraphs, headings, links and lists that follow one another share one text box."""

from collections.abc import Iterator, Sequence

from lessonkit.document import blocks as b
from lessonkit.document.inline import literal
from lessonkit.formats.powerpoint.canvas import Canvas
from lessonkit.formats.powerpoint.clicks import Target
from lessonkit.formats.powerpoint.text import NO_MARKER, Look, marker, paragraph, prose, spans
from lessonkit.layout import geometry as g
from lessonkit.layout.pieces import link_text, list_digits
from lessonkit.layout.slides import Box

BULLET = '<a:buFont typeface="Arial"/><a:buChar char="•"/>'
_COUNTABLE = range(1, 32768)


def is_prose(box: Box) -> bool:
    return isinstance(box.piece, b.Paragraph | b.Heading | b.Link | b.Bullets)


def prose_paragraphs(
    canvas: Canvas, boxes: Sequence[Box], size: int, gap: float, colour: str, align: str = "left"
) -> str:
    parts: list[str] = []
    counters: dict[int, tuple[str, int, int]] = {}
    for box in boxes:
        piece, before = box.piece, gap if parts else 0
        if isinstance(piece, b.Bullets):
            parts += _items(canvas, piece, size, before, colour, counters)
            continue
        # LibreOffice counts on past a paragraph, so a later list must differ in its scheme or start.
        counters = {0: (*counters[0][:2], -1)} if 0 in counters else {}
        if isinstance(piece, b.Heading):
            parts.append(prose(canvas, piece.text, Look(size, colour, bold=True), before=before))
        elif isinstance(piece, b.Link):
            parts.append(prose(canvas, link_text(piece), Look(size), before=before))
        elif isinstance(piece, b.Paragraph):
            parts.append(prose(canvas, piece.text, Look(size), before=before, align=align))
    return "".join(parts)


def reveal_items(canvas: Canvas, boxes: Sequence[Box]) -> None:
    """Gives a click to each list item that is to appear by itself in the latest shape."""
    first = 0
    for piece in (box.piece for box in boxes):
        paragraphs = len(piece.items) if isinstance(piece, b.Bullets) else 1
        if isinstance(piece, b.Bullets) and piece.reveal:
            canvas.clicks += [[Target(canvas.last_id, first + index)] for index in range(paragraphs)]
        first += paragraphs


def _items(
    canvas: Canvas,
    bullets: b.Bullets,
    size: int,
    before: float,
    colour: str,
    counters: dict[int, tuple[str, int, int]],
) -> Iterator[str]:
    step = g.list_indent(list_digits(bullets)) * size
    for item in bullets.items:
        text, kind = item.text or literal(" "), _kind(item, counters)
        if not kind:
            text = literal(f"{item.number}.\t") + text
        yield paragraph(
            canvas,
            spans(canvas, text, Look(size)),
            Look(size),
            pitch=size * g.LEADING,
            before=before,
            indent=step * (item.depth + 1),
            hang=size if item.number is None else step,
            level=item.depth,
            marker=marker(canvas, colour, kind) if kind else NO_MARKER,
        )
        before = g.ITEM_GAP * size


def _kind(item: b.Item, counters: dict[int, tuple[str, int, int]]) -> str:
    """Writes an item's marker, or nothing for a number that PowerPoint cannot count to.

    It counts on for as long as a level's scheme and start stay the same: `counters` holds these two and the
    last number for each level.
    """
    scheme, start, last = counters.pop(item.depth, ("", 0, -1))
    for depth in [depth for depth in counters if depth > item.depth]:
        del counters[depth]
    if item.number is None:
        return BULLET
    if item.number not in _COUNTABLE:
        return ""
    if item.number != last + 1:
        would_count_on = (scheme, start) == ("arabicPeriod", item.number)
        scheme, start = "arabicParenR" if would_count_on else "arabicPeriod", item.number
    counters[item.depth] = (scheme, start, item.number)
    return f'<a:buFont typeface="+mn-lt"/><a:buAutoNum type="{scheme}" startAt="{start}"/>'

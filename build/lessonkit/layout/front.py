"""Where a deck has its front matter: key words before the steps, and links and credits on the cover."""

from collections.abc import Iterable, Iterator

from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, Span, literal, plain
from lessonkit.document.lesson import Section
from lessonkit.document.select import Edition
from lessonkit.layout import geometry as g
from lessonkit.layout.arrange import bottom
from lessonkit.layout.measure import Room, measure, stack_height
from lessonkit.layout.slides import Region

_MOST_CARDS = 6


def in_teaching_order(sections: Iterable[Section]) -> list[Section]:
    """Lists those that have slides. Key words that would give an answer away stay after the steps."""

    def place(section: Section) -> int:
        return {"goal": 0, "vocabulary": 2 if section.for_teacher else 1}.get(section.stage, 2)

    return sorted((section for section in sections if section.on_slides), key=place)


def key_word_cards(section: Section) -> tuple[b.Block, ...]:
    """Makes a card of each of a few key words. Many stay a table."""
    match section:
        case Section(stage="vocabulary", blocks=(b.Table(rows=rows),)) if len(rows) <= _MOST_CARDS:
            return (b.Cards(tuple(b.Card(term, meaning) for term, meaning in rows)),)
    return ()


def small_print(edition: Edition, subtitle: Region) -> Region | None:
    """Sets the links, standards and credits under the subtitle, unless they are too long for that."""
    about = [block for section in edition.sections if section.stage == "about" for block in section.blocks]
    width = subtitle.width if edition.style.logo else g.BODY_WIDTH
    boxes = tuple(measure(b.Paragraph(text), Room(width, g.SCALES[-1])) for text in _run_in(about))
    top = g.BODY_BOTTOM - stack_height(boxes, g.SMALL_PRINT_GAP)
    if not boxes or top < bottom(subtitle) + g.GAP:
        return None
    return Region(g.MARGIN, top, width, boxes, g.SMALL_PRINT_GAP)


def _run_in(blocks: Iterable[b.Block]) -> Iterator[Inline]:
    """Makes one paragraph of each heading and its list."""
    heading: Inline = ()
    for block in blocks:
        if isinstance(block, b.Heading):
            heading = literal(plain(block.text), bold=True)
        elif isinstance(block, b.Bullets):
            spans = [*heading]
            for index, item in enumerate(block.items):
                spans += [Span(" · " if index else "\u2003"), *item.text]
            yield tuple(spans)

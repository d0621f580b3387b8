"""Each kind of block that a student's worksheet holds, as paragraphs and tables."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, Span, plain
from lessonkit.formats.shared.office.pictures import formula_picture
from lessonkit.formats.shared.palette import COLOURS, tint
from lessonkit.formats.shared.paper import qr_picture
from lessonkit.formats.word import code, tables
from lessonkit.formats.word.lists import DEPTHS, LIST_STEP, QUESTION_INDENT, TASK_INDENT, Counter, Kind
from lessonkit.formats.word.styles import BOX_INSET, TEXT_POINTS, callout_look, coloured, shaded
from lessonkit.formats.word.tables import Cell, Row, grid, in_cell
from lessonkit.formats.word.text import (
    BOLD,
    PIXEL,
    Place,
    Writer,
    equation_or,
    gap,
    indented,
    paragraph,
    runs,
)
from lessonkit.layout.columns import option_columns, picture_columns
from lessonkit.layout.measure import Room, measure, stack_height
from lessonkit.layout.pieces import pieces_of
from lessonkit.layout.prose import shape

_LARGEST_OPTION = 180
_TALLEST_PICTURE, _QR_SIDE = 240, 98  # In pixels.
_DIAGRAM_TEXT = 14
_COLUMN_GAP, _MOST_COLUMNS = 280, 4


def together(writer: Writer, blocks: Sequence[b.Block], place: Place) -> str:
    """Draws the blocks, on one page if they fit."""
    return "".join(draw(writer, block, place.part(index, len(blocks))) for index, block in enumerate(blocks))


def draw(writer: Writer, block: b.Block, place: Place) -> str:
    return _DRAWERS[type(block)](writer, block, place)


def _marker_colour(writer: Writer, place: Place) -> str:
    """Colours a list's marker, which looks like the end of its paragraph."""
    return f"<w:rPr>{coloured(place.colour, writer.style)}</w:rPr>"


def _bullets(writer: Writer, block: b.Bullets, place: Place) -> str:
    counter, parts = Counter(writer.lists), []
    for index, item in enumerate(block.items):
        depth, numbered = min(item.depth, DEPTHS - 1), item.number is not None
        parts.append(
            paragraph(
                "ListNumber" if numbered else "ListBullet",
                writer.spans(item.text),
                place.part(index, len(block.items)),
                before=counter.mark(Kind.NUMBER if numbered else Kind.BULLET, item.number or 0, depth),
                indent=indented(place.indent + depth * LIST_STEP, LIST_STEP) if place.indent else "",
                after=_marker_colour(writer, place),
            )
        )
    return "".join(parts)


def _picture(writer: Writer, block: b.Picture, place: Place) -> str:
    tallest = block.height * _DIAGRAM_TEXT / block.text_size if block.text_size else _TALLEST_PICTURE
    return paragraph("Figure", writer.picture(block, min(block.width, place.width / PIXEL), tallest), place)


def _formula(writer: Writer, block: b.Formula, place: Place) -> str:
    picture = formula_picture(block.tex, TEXT_POINTS * 20 / PIXEL)
    otherwise = writer.picture(picture, place.width / PIXEL, picture.height)
    return paragraph("Figure", equation_or(block.tex, otherwise, display=True), place)


def _callout(writer: Writer, block: b.Callout, place: Place) -> str:
    title = writer.spans(block.title, bold=True, colour=coloured(place.colour, writer.style))
    parts = [part for part in (title, writer.spans(block.text)) if part]
    look = "" if place.colour == writer.style.accent else callout_look(place.colour)
    indent = indented(place.indent + BOX_INSET) if place.indent else ""
    return gap(place.held()) + "".join(
        paragraph("Callout", part, place.part(index, len(parts)), before=look, indent=indent)
        for index, part in enumerate(parts)
    )


def _tags(writer: Writer, block: b.Tags, place: Place) -> str:
    look = coloured(place.colour, writer.style) + shaded(tint(place.colour))
    return paragraph("", runs("  ").join(runs(f"\xa0{tag}\xa0", "Tag", look) for tag in block.tags), place)


def _link(writer: Writer, block: b.Link, place: Place) -> str:
    words = (
        writer.spans(block.text, bold=True) + runs("\n") if plain(block.text) not in ("", block.url) else ""
    )
    words += writer.spans((Span(block.url, href=block.url),))
    if not (picture := qr_picture(block.url)):
        return paragraph("", words, place)
    side = min(_QR_SIDE * PIXEL, place.width // 2)
    inner = in_cell(place, place.width - side)
    qr = Cell(paragraph("TableText", writer.picture(picture, side / PIXEL, side / PIXEL), inner))
    row = Row([qr, Cell(paragraph("TableText", words, inner), '<w:vAlign w:val="center"/>')])
    return grid("SideBySide", (side, inner.width), [row], place)


def _columns(writer: Writer, block: b.Columns, place: Place) -> str:
    across = min(len(block.blocks), _MOST_COLUMNS)
    width = (place.width - _COLUMN_GAP * (across - 1)) // across
    inner, rows = in_cell(place, width), []
    opening = paragraph("Gap", "", inner, before='<w:spacing w:line="20" w:lineRule="exact"/>')
    for first in range(0, len(block.blocks), across):
        # A row whose first paragraph keeps with the next, as a heading does, would hold on to the next row.
        columns = [opening + draw(writer, each, inner) for each in block.blocks[first : first + across]]
        short = all(_is_short(each, width) for each in block.blocks[first : first + across])
        cells = [cell for each in columns for cell in (Cell(each), Cell())]
        rows.append(Row(cells) if short else Row(cells, ""))
    return grid("SideBySide", ([width, _COLUMN_GAP] * across)[:-1], rows, place)


def _is_short(column: b.Column, width: int) -> bool:
    boxes = [
        measure(piece, Room(width / PIXEL, tables.SCALE, _TALLEST_PICTURE))
        for piece in pieces_of(column.blocks)
    ]
    return stack_height(boxes) < tables.TALLEST_WHOLE


def _choices(writer: Writer, block: b.Choices, place: Place) -> str:
    counter, count = Counter(writer.lists), len(block.choices)
    longest = max(shape(choice.text).longest_line for choice in block.choices) * TEXT_POINTS * 20
    across = option_columns(count, longest + 2 * LIST_STEP, place.width)
    if any(choice.picture for choice in block.choices):
        across = picture_columns(count)
    inner = in_cell(place, place.width // across) if across > 1 else place
    side = min((inner.width - 1.5 * LIST_STEP) / PIXEL, _LARGEST_OPTION)
    items = [
        paragraph(
            "Choice",
            writer.picture(choice.picture, side, side) if choice.picture else writer.spans(choice.text),
            inner.part(index // across, math.ceil(count / across)),
            before=counter.labelled(choice.letter, Kind.CHOICE),
            indent=indented(inner.indent, LIST_STEP),
        )
        for index, choice in enumerate(block.choices)
    ]
    if across == 1:
        return "".join(items)
    rows = [Row(list(map(Cell, items[first : first + across]))) for first in range(0, count, across)]
    return grid("SideBySide", [inner.width] * across, rows, place)


def _space(writer: Writer, block: b.Space, place: Place) -> str:
    # LibreOffice rules only the last of several like paragraphs, so neighbours' indents differ by a hair.
    return "".join(
        paragraph(
            "WritingLine",
            "",
            place.part(line, block.lines),
            indent=f'<w:ind w:left="{place.indent + line % 2}"/>',
        )
        for line in range(block.lines)
    )


def _prompt(writer: Writer, kind: Kind, number: int, text: Inline, place: Place) -> str:
    """Numbers it in a list of its own, so that deleting one leaves the others as on the slides."""
    mark = writer.lists.start(kind, number)
    return paragraph(
        kind.name.title(), writer.spans(text), place, before=mark, after=_marker_colour(writer, place)
    )


def _question(writer: Writer, block: b.Question, place: Place) -> str:
    parts = [
        _prompt(writer, Kind.QUESTION, block.number, block.text, place.held() if block.blocks else place)
    ]
    for index, each in enumerate(block.blocks):
        inner = place.inside(QUESTION_INDENT).part(index, len(block.blocks))
        if isinstance(each, b.Space) and block.response == "pairs":
            *_, pairs = (shown for shown in block.blocks if isinstance(shown, b.Table))
            blanks = (
                runs(f"{number}\xa0", look=BOLD)
                + runs("_______", look=coloured(COLOURS["muted"], writer.style))
                for number in range(1, len(pairs.rows) + 1)
            )
            parts.append(
                paragraph("", runs("    ").join(blanks), inner, before='<w:spacing w:before="280"/>')
            )
        else:
            parts.append(draw(writer, each, inner))
    return "".join(parts)


def _task(writer: Writer, block: b.Task, place: Place) -> str:
    inner = place.inside(TASK_INDENT)
    return (
        _prompt(
            writer,
            Kind.TASK,
            block.number,
            block.text,
            place.held() if block.blocks or block.tests else place,
        )
        + together(writer, block.blocks, inner.held() if block.tests else inner)
        + (tables.tests_table(writer, block.tests, inner) if block.tests else "")
    )


_DRAWERS: dict[type, Callable[[Writer, Any, Place], str]] = {
    b.Paragraph: lambda writer, block, place: paragraph("", writer.spans(block.text), place),
    b.Heading: lambda writer, block, place: paragraph("Heading2", writer.spans(block.text), place),
    b.Formula: _formula,
    b.Column: lambda writer, block, place: "".join(draw(writer, each, place) for each in block.blocks),
    b.Bullets: _bullets,
    b.Table: tables.table,
    b.Picture: _picture,
    b.Cards: tables.cards,
    b.Callout: _callout,
    b.Tags: _tags,
    b.Link: _link,
    b.Columns: _columns,
    b.Code: code.code,
    b.Output: code.output,
    b.Question: _question,
    b.Choices: _choices,
    b.Space: _space,
    b.Task: _task,
}

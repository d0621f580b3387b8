"""Tables: those of the lesson, and those that set cards, columns and short choices side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, literal
from lessonkit.layout import geometry as g
from lessonkit.layout.measure import Room, measure
from lessonkit.layout.pieces import card_titles
from lessonkit.layout.prose import shape
from lessonkit.layout.slides import Scale
from lessonkit.render.palette import COLOURS, tint
from lessonkit.render.word.styles import CELL_PADDING, TEXT_POINTS, border, coloured, shaded
from lessonkit.render.word.text import PIXEL, Pen, Place, gap, paragraph, runs

_TEXT_PIXELS = round(TEXT_POINTS / 0.75)
_HANDWRITING_WIDTH, _HANDWRITING_HEIGHT = 100, 30  # In pixels.
_MOST_COLUMNS = 12
_CARD_GAP, _FLOW_GAP = 140, 240


class Cell(NamedTuple):
    content: str = ""
    look: str = ""


class Row(NamedTuple):
    cells: Sequence[Cell]
    look: str = "<w:cantSplit/>"


def grid(
    style: str, widths: Sequence[int], rows: Sequence[Row], place: Place, *, headed: bool = False
) -> str:
    """A row with too few cells is filled up with empty ones."""

    def cell(content: str, look: str, width: int) -> str:
        last = "" if content.endswith("</w:p>") else gap(place._replace(keep=False))
        return f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{look}</w:tcPr>{content}{last}</w:tc>'

    body = "".join(
        f"<w:tr><w:trPr>{look}</w:trPr>"
        + "".join(cell(*(cells[at] if at < len(cells) else Cell()), width) for at, width in enumerate(widths))
        + "</w:tr>"
        for cells, look in rows
    )
    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'{gap(place.held())}<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f'<w:tblInd w:w="{place.indent}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
        f'<w:tblLook w:val="{"0620" if headed else "0600"}"/></w:tblPr><w:tblGrid>{columns}</w:tblGrid>{body}</w:tbl>'
    )


def in_cell(place: Place, width: int) -> Place:
    return place._replace(width=width, indent=0)


def table(pen: Pen, block: b.Table, place: Place) -> str:
    rows = [row for row in (block.head, *block.rows) if row]
    if len(rows[0]) > _MOST_COLUMNS:
        return _in_parts(pen, block, place)
    widths, drawn = _widths(block, rows, place.width), []
    for index, row in enumerate(rows):
        inner, heading = in_cell(place.part(index, len(rows)), 0), bool(block.head) and not index
        cells = [
            paragraph(
                "TableHeading" if heading else "TableText",
                pen.spans(text),
                inner,
                after="" if align == "left" else f'<w:jc w:val="{align}"/>',
            )
            for text, align in zip(row, block.align or ("left",) * len(row), strict=True)
        ]
        if heading:
            drawn.append(_heading_row(cells, place))
        elif block.to_fill:
            tall = f'<w:cantSplit/><w:trHeight w:val="{_HANDWRITING_HEIGHT * PIXEL}" w:hRule="atLeast"/>'
            drawn.append(Row([Cell(cell, '<w:vAlign w:val="center"/>') for cell in cells], tall))
        else:
            drawn.append(Row(list(map(Cell, cells))))
    return grid("LessonTable", widths, drawn, place, headed=bool(block.head))


def _in_parts(pen: Pen, block: b.Table, place: Place) -> str:
    """A table too wide for the page, as several that each repeat its first column."""
    parts, step = [], _MOST_COLUMNS - 1
    for start in range(1, len(block.head or block.rows[0]), step):
        rest = slice(start, start + step)
        head, *rows = (row[:1] + row[rest] for row in (block.head, *block.rows))
        part = b.Table(head, tuple(rows), block.align[:1] + block.align[rest], block.to_fill)
        parts.append(table(pen, part, place))
    return "".join(parts)


def _heading_row(cells: Sequence[str], place: Place) -> Row:
    look = f"<w:tcBorders>{border('bottom', place.colour, 1)}</w:tcBorders>{shaded(tint(place.colour))}"
    return Row([Cell(cell, look) for cell in cells], "<w:cantSplit/><w:tblHeader/>")


def _widths(block: b.Table, rows: list[tuple[Inline, ...]], most: int) -> list[int]:
    """Shared out as on a slide, but no wider than the table's content asks for."""
    least = _HANDWRITING_WIDTH if block.to_fill else 2 * _TEXT_PIXELS
    wanted = sum(
        max(least, *(shape(cell, True).longest_line * _TEXT_PIXELS for cell in column)) + 3 * g.CELL_X
        for column in zip(*rows, strict=True)
    )
    room = Room(min(wanted, most / PIXEL), Scale(_TEXT_PIXELS, _TEXT_PIXELS))
    return [int(width * PIXEL) for width in measure(block, room).across]


def cards(pen: Pen, block: b.Cards, place: Place) -> str:
    count = len(block.cards)
    across = count if count <= (5 if block.flow else 3) else 2 if count == 4 else 3
    between = _FLOW_GAP if block.flow else _CARD_GAP
    width = (place.width - between * (across - 1)) // across
    sides = "".join(border(side, COLOURS["rule"]) for side in ("left", "bottom", "right"))
    edged = f"<w:tcBorders>{border('top', place.colour, 2.25)}{sides}</w:tcBorders>"
    bare = '<w:tcMar><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tcMar><w:vAlign w:val="center"/>'
    titled, parts = list(zip(card_titles(block), block.cards, strict=True)), []
    for first in range(0, count, across):
        row = place.part(first // across, -(-count // across))
        inner, cells = in_cell(row, width), []
        arrow = paragraph("TableText", runs("›", "Remark"), inner, after='<w:jc w:val="center"/>')
        for title, card in titled[first : first + across]:
            text = paragraph(
                "TableHeading", pen.spans(title, colour=coloured(place.colour, pen.style)), inner
            )
            text += paragraph("TableText", pen.spans(card.text), inner) if card.text else ""
            cells += [Cell(text, edged), Cell(arrow if block.flow else "", bare)]
        parts.append(grid("Cards", ([width, between] * across)[: len(cells) - 1], [Row(cells[:-1])], row))
    return "".join(parts)


def trials(pen: Pen, tests: Sequence[b.Trial], place: Place) -> str:
    labels, width = pen.style.labels, place.width // 2
    inner = in_cell(place.held(), width - 2 * CELL_PADDING)
    rows = [
        _heading_row(
            [paragraph("TableHeading", runs(labels[key]), inner) for key in ("try_this", "should_give")],
            place,
        )
    ]
    for index, test in enumerate(tests):
        inner = inner._replace(keep=place.part(index, len(tests)).keep)
        tried = "" if test.call is None else paragraph("TableCode", runs(test.call), inner)
        if test.input:
            typed = pen.spans(literal("\n".join(test.input), code=True))
            opening = runs(labels["typed_in"] + ("\n" if len(test.input) > 1 else " "), "Remark")
            tried += paragraph("TableText", opening + typed, inner)
        results = (result for result in (test.output, test.value) if result is not None)
        expected = "".join(paragraph("TableCode", runs(result), inner) for result in results)
        rows.append(
            Row([Cell(tried or paragraph("TableText", runs(labels["run_program"]), inner)), Cell(expected)])
        )
    return grid("LessonTable", (width, width), rows, place, headed=True)

"""Programs and their output: a paragraph for each line, with Word's numbering as the gutter."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from lessonkit.document import blocks as b
from lessonkit.formats.highlight import Token, highlight
from lessonkit.formats.shared.office.words import output_label
from lessonkit.formats.shared.palette import COLOURS
from lessonkit.formats.word.lists import Counter, Kind
from lessonkit.formats.word.styles import BOX_INSET, CODE_POINTS, shaded
from lessonkit.formats.word.text import Pen, Place, gap, indented, paragraph, runs
from lessonkit.layout.metrics import MONOSPACE
from lessonkit.layout.pieces import output_lines

_CHARACTER = round(CODE_POINTS * MONOSPACE * 20)
_ROOM_TO_WRITE = '<w:spacing w:line="440" w:lineRule="atLeast"/>'


def code(pen: Pen, block: b.Code, place: Place) -> str:
    lines, counter = highlight(block.source, block.language), Counter(pen.lists)
    # Word draws one box around neighbouring paragraphs only if their indents are the same.
    hang = (max(map(len, block.gutter), default=0) + 2) * _CHARACTER
    indent = indented(place.indent + BOX_INSET, hang)
    parts = [paragraph("Caption", runs(block.file), place.held()) if block.file else gap(place.held())]
    blank = {at for start, end in block.blanks for at in range(start, end)}
    offset = 0
    for index, tokens in enumerate(lines):
        shown = list(_with_blanks(tokens, offset, blank) if blank else tokens)
        offset += sum(len(text) for _, text in tokens) + 1
        before = counter.labelled(block.gutter[index], Kind.LINE_LETTER) if block.gutter else ""
        lit = shaded(COLOURS["highlight"]) if index in block.highlight else ""
        before += _ROOM_TO_WRITE if any(kind == "blank" for kind, _ in shown) else ""
        # Handwriting needs more room than type.
        text = "".join(
            runs(text + text[::2], "Remark", lit)
            if kind == "blank"
            else runs(text, kind and f"Code{kind.title()}", lit)
            for kind, text in shown
        )
        parts.append(paragraph("Code", text, place.part(index, len(lines)), before=before, indent=indent))
    return "".join(parts)


def _with_blanks(tokens: Sequence[Token], offset: int, blank: set[int]) -> Iterator[Token]:
    characters = ((kind, character) for kind, text in tokens for character in text)
    marked = (("blank" if at in blank else kind, each) for at, (kind, each) in enumerate(characters, offset))
    for kind, run in groupby(marked, lambda each: each[0]):
        yield Token(kind, "".join(character for _, character in run))


def output(pen: Pen, block: b.Output, place: Place) -> str:
    lines = [
        runs(output_label(block, pen.style), "Label"),
        *(runs(line, "CodeError" if failed else "") for line, failed in output_lines(block)),
    ]
    indent = indented(place.indent + BOX_INSET, 2 * _CHARACTER)
    return gap(place.held()) + "".join(
        paragraph("Output", line, place.part(index, len(lines)), indent=indent)
        for index, line in enumerate(lines)
    )

"""A program or its output: one text box with one paragraph for each line, so that it can be copied out.

Line numbers are the paragraphs' markers. They are no part of the text, and stay beside a line that wraps.
"""

import re
from collections.abc import Iterator, Sequence

from lessonkit.document import blocks as b
from lessonkit.formats.highlight import highlight
from lessonkit.formats.powerpoint.canvas import Canvas, Rect, corner_inset, rounded, text_frame
from lessonkit.formats.powerpoint.text import (
    CODE_FACE,
    NO_MARKER,
    Look,
    marker,
    paragraph,
    run_properties,
    runs,
)
from lessonkit.formats.shared.office.theme import CODE_FONT
from lessonkit.formats.shared.office.xml import escaped
from lessonkit.layout import geometry as g
from lessonkit.layout import monospace
from lessonkit.layout.metrics import MONOSPACE, code_widths
from lessonkit.layout.pieces import output_caption, output_lines
from lessonkit.layout.slides import Listing

_RADIUS = 10
_WORD = re.compile("(?=.)([^ ]*)( *)")


def listing(canvas: Canvas, piece: Listing, at: Rect, size: int) -> str:
    code = piece.code
    tokens, gutter = highlight(code.source, code.language), monospace.gutter_characters(code)
    width = monospace.room(at.width, size, gutter)
    pitch = _pitch(piece.lines, width, size, at.height - 2 * g.PAD_Y, hangs=not gutter)
    lit = f"<a:highlight>{canvas.colour(canvas.colours['highlight'])}</a:highlight>"
    paragraphs = []
    for index, (line, kind) in enumerate(zip(piece.lines, _labels(piece), strict=True), piece.start):
        ground = lit if index in code.highlight else ""
        content = "".join(
            _code(canvas, text, size, canvas.palette.tokens.get(token, ""), ground)
            for token, text in tokens[index]
        )
        hang = (gutter or monospace.wrap(line, width).hang) * MONOSPACE * size
        label = marker(canvas, canvas.colours["muted"], kind) if kind else NO_MARKER
        paragraphs.append(
            paragraph(
                canvas, content, Look(size), pitch=pitch, indent=hang, hang=hang, marker=label, is_code=True
            )
        )
    return _panel(canvas, "Program", at, paragraphs, canvas.colours["panel"])


def output(canvas: Canvas, piece: b.Output, at: Rect, size: int) -> str:
    look = Look(g.LABEL_SIZE, canvas.colours["terminal_label"], bold=True)
    word = runs(" ".join(output_caption(piece, canvas.style.labels).split()), run_properties(canvas, look))
    paragraphs = [paragraph(canvas, word, look, pitch=g.LABEL_SIZE, is_code=True)]
    lines, width = output_lines(piece), monospace.room(at.width, size)
    pitch = _pitch([line for line, _ in lines], width, size, at.height - 2 * g.PAD_Y - g.OUTPUT_LABEL)
    for index, (line, failed) in enumerate(lines):
        content = _code(canvas, line, size, canvas.colours["terminal_error" if failed else "terminal_ink"])
        hang = monospace.wrap(line, width).hang * MONOSPACE * size
        before = 0 if index else g.OUTPUT_LABEL - g.LABEL_SIZE
        paragraphs.append(
            paragraph(
                canvas, content, Look(size), pitch=pitch, before=before, indent=hang, hang=hang, is_code=True
            )
        )
    return _panel(canvas, "Output", at, paragraphs, canvas.colours["terminal"])


def _code(canvas: Canvas, text: str, size: int, colour: str, ground: str = "") -> str:
    # Regular Courier New is too thin for a projector, and its bold is no wider.
    look = Look(size, colour, bold=True)
    return runs(text, run_properties(canvas, look, flags=' noProof="1"', inside=ground + CODE_FACE))


def _panel(canvas: Canvas, name: str, at: Rect, paragraphs: list[str], ground: str) -> str:
    inset = corner_inset(_RADIUS)
    frame = text_frame(g.PAD_X - inset, g.PAD_Y - inset, g.PAD_X / 2 - inset)
    text = "".join(paragraphs)
    return canvas.shape(name, at, text, frame=frame, fill=canvas.fill(ground), outline=rounded(at, _RADIUS))


def _labels(piece: Listing) -> Iterator[str]:
    start, last = 0, -1
    for index, line in enumerate(piece.lines, piece.start):
        label = piece.code.gutter[index] if piece.code.gutter else ""
        font = f'<a:buFont typeface="{CODE_FONT}"/>'
        # PowerPoint neither marks nor counts an empty paragraph, so the count starts afresh after one.
        if not (label and line):
            yield ""
        elif label.isdecimal():
            start, last = start if int(label) == last + 1 else int(label), int(label)
            yield f'{font}<a:buAutoNum type="arabicPlain" startAt="{start}"/>'
        else:
            yield f'{font}<a:buChar char="{escaped(label)}"/>'


def _pitch(lines: Sequence[str], width: float, size: int, height: float, hangs: bool = True) -> float:
    """Finds the line height that fits. PowerPoint's own wrapping can take a row more than the layout's."""
    rows = sum(_rows(line, width, monospace.wrap(line, width).hang if hangs else 0) for line in lines)
    return max(size, min(size * g.CODE_LEADING, height / rows + 0.01))


def _rows(line: str, width: float, hang: int) -> int:
    """Counts a line's rows. A word that does not fit starts a row, and is cut only if it fills that too."""
    rows, free, full, widths = 1, width, width - hang * MONOSPACE, code_widths()
    for word, spaces in _WORD.findall(line):
        length = sum(map(widths.__getitem__, word))
        if length > free < width:
            rows, free = rows + 1, full
        while length > free:
            rows, length, free = rows + 1, length - free + MONOSPACE / 2, full
        free -= length + len(spaces) * MONOSPACE
    return rows

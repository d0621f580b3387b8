"""Checks blocks of lines under `|` or `>`, and advises one where it is needed."""

import re
import textwrap
from itertools import pairwise

from lessonkit.spec.shapes import Shape
from lessonkit.spec.values import Trait
from lessonkit.spec.yaml.masks import MaskedFile, Span
from lessonkit.spec.yaml.write import swallowed_key

HEADER = re.compile(r"([|>])(?:[-+]?([1-9]?)|([1-9])[-+])(?:\s+#.*)?")
OWN_LINE = re.compile(r"[-*+] |1[.)] |2[.)] |\||```|#+ ")
"""Markdown that has its meaning only at the start of a line."""

_SHOWN_LINES = 6


def check(file: MaskedFile, span: Span, shape: Shape) -> bool:
    """Checks a block. False means that the sign is the whole value, as in the option `>`."""
    first = file.first_line(span)
    header = HEADER.fullmatch(first)
    assert header
    rows = [row for row in range(span.row + 1, span.stop) if file.typed[row].strip()]
    if not rows or file.indents[rows[0]] <= span.owner:
        opens_nothing = shape.line_by_line and span.after_key and first[0] == "|"
        if shape.verbatim and not opens_nothing and not file.filled_rows(span.row + 1, span.stop):
            return False
        if _has_slipped_out(file, span):
            message = f"this line is not indented enough to be part of `{shape.key}`"
            detail = f"Indent every line under a `|` further than its key:\n{' ' * (span.owner + 2)}"
            at = span.stop, file.indents[span.stop]
            file.refuse(span, message, detail + file.typed[span.stop].strip(), at)
            return True
    stated = header[2] or header[3]
    first_indent = file.indents[rows[0]] if rows else 0
    margin = span.owner + int(stated) if stated else max(first_indent, span.owner + 1)
    count = next((index for index, row in enumerate(rows) if file.indents[row] < margin), len(rows))
    inside, outside = rows[:count], rows[count:]
    lines = [file.typed[row][margin:] for row in inside]
    cut_short = outside and Trait.OUTPUT in shape.traits and file.indents[outside[0]] > span.owner
    if cut_short or any(file.filled[row] for row in outside):
        _refuse_shallow(file, span, rows, outside[0])
    elif header[1] == ">" and _joins(shape, inside, lines):
        message = "`>` joins the lines below it into one"
        file.refuse(span, message, f"A literal block, `|`, keeps them apart. {file.mended(span, '|')}")
    else:
        for row, line in zip(inside, lines, strict=True):
            if not stated and (key := swallowed_key(line, shape.traits)):
                _refuse_swallowed(file, span, row, key, shape)
                return True
        _clear_blanks(file, span, margin, inside, bool(stated))
    return True


def _has_slipped_out(file: MaskedFile, span: Span) -> bool:
    """Tells whether the line after an empty block is neither a key nor an item."""
    if span.stop == len(file.typed) or not file.filled[span.stop]:
        return False
    return not re.match(r"""\s*(?:-\s|["']?[\w-]+["']?:(?:\s|$))""", file.typed[span.stop])


def _joins(shape: Shape, rows: list[int], lines: list[str]) -> bool:
    if shape.line_by_line:
        return len(rows) > 1
    following = zip(pairwise(rows), lines[1:], strict=True)
    return any(row == above + 1 and OWN_LINE.match(line) for (above, row), line in following)


def _clear_blanks(file: MaskedFile, span: Span, margin: int, inside: list[int], stated: bool) -> None:
    """Empties the lines of mere space that libyaml would take for the margin, or trip over."""
    file.lines[span.row] = file.lines[span.row].rstrip()
    for row in range(span.row + 1, span.stop):
        before = not stated and (not inside or row < inside[0])
        after = not inside or row > inside[-1]
        if not file.filled[row] and (before or after or not file.typed[row].startswith(" " * margin)):
            file.lines[row] = ""


def _refuse_shallow(file: MaskedFile, span: Span, rows: list[int], row: int) -> None:
    line, indent = file.typed[row].lstrip(), file.indents[row]
    if indent <= span.owner:
        message = "this line is not indented enough, so it ends the block that it stands in"
        detail = "Indent it as far as the lines around it."
    elif key := file.known_key(line):
        message = f"`{key}` does not line up with the other keys"
        detail = f"Line it up:\n{' ' * span.owner}{line}"
    else:
        least = min(file.indents[each] for each in rows if file.indents[each] > span.owner) - span.owner
        message = "this line is indented less than the first line of its block"
        detail = (
            "If the first line is meant to start with spaces, add an indentation indicator: a number after\n"
            f"the `|` that says how far the margin is from the key. {file.mended(span, f'|{min(least, 9)}')}"
        )
    file.refuse(span, message, detail, at=(row, indent))


def _refuse_swallowed(file: MaskedFile, span: Span, row: int, key: str, shape: Shape) -> None:
    indent = file.indents[row]
    message = f"`{key}` is indented too far, so it would become a line of `{shape.key}`"
    detail = (
        f"Line it up with the other keys:\n{' ' * span.owner}{file.typed[row].lstrip()}\n"
        f"If it is meant as a line of the block, open the block with `|{indent - span.owner}`."
    )
    file.refuse(span, message, detail, at=(row, indent))


def refuse_joined(file: MaskedFile, span: Span, shape: Shape, text: str | None = None) -> None:
    message = f"YAML would join these lines of `{shape.key}` into one"
    file.refuse(span, message, f"Use a literal block, `|`. {as_literal(file, span, text)}")


def as_literal(file: MaskedFile, span: Span, text: str | None = None) -> str:
    """Words the advice that shows the value as a literal block."""
    first, _, rest = (file.whole(span) if text is None else text).rstrip().partition("\n")
    before = file.typed[span.row][: span.column]
    if before.strip():
        lines = textwrap.dedent(rest).splitlines()
        if first:
            lines.insert(0, first)
    else:
        lines = textwrap.dedent(f"{before}{first}\n{rest}").splitlines()
        above = next((row for row in reversed(range(span.row)) if file.filled[row]), span.row)
        before = file.typed[above].partition(" #")[0]
    if len(lines) > _SHOWN_LINES:
        lines[_SHOWN_LINES:] = ["..."]
    return "\n".join([f"Write:\n{before.rstrip()} |", *(" " * (span.owner + 2) + line for line in lines)])

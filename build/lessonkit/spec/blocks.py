"""Blocks of lines under `|` or `>`, and advice to use one."""

import re
import textwrap
from itertools import pairwise

from lessonkit.spec.draft import WORD_KEY, Draft, Span
from lessonkit.spec.shapes import Shape, all_keys
from lessonkit.spec.values import Trait
from lessonkit.spec.write import swallowed_key

HEADER = re.compile(r"([|>])(?:[-+]?([1-9]?)|([1-9])[-+])(?:\s+#.*)?")
OWN_LINE = re.compile(r"[-*+] |1[.)] |2[.)] |\||```|#+ ")
"""Markdown that has its meaning only at the start of a line."""

_SHOWN_LINES = 6


def settle(draft: Draft, span: Span, shape: Shape) -> bool:
    """Checks a block. False means that the sign is the whole value, as in the option `>`."""
    first = draft.first_line(span)
    header = HEADER.fullmatch(first)
    assert header
    rows = [row for row in range(span.row + 1, span.stop) if draft.typed[row].strip()]
    if not rows or draft.indents[rows[0]] <= span.owner:
        opens_nothing = Trait.LINE_BY_LINE in shape.traits and span.after_key and first[0] == "|"
        if shape.verbatim and not opens_nothing and not draft.rows(span.row + 1, span.stop):
            return False
        if _has_slipped_out(draft, span):
            message = f"this line is not indented enough to be part of `{shape.key}`"
            detail = f"Indent every line under a `|` further than its key:\n{' ' * (span.owner + 2)}"
            at = span.stop, draft.indents[span.stop]
            draft.refuse(span, message, detail + draft.typed[span.stop].strip(), at)
            return True
    stated = header[2] or header[3]
    margin = (
        span.owner + int(stated) if stated else max(draft.indents[rows[0]] if rows else 0, span.owner + 1)
    )
    count = next((index for index, row in enumerate(rows) if draft.indents[row] < margin), len(rows))
    inside, outside = rows[:count], rows[count:]
    lines = [draft.typed[row][margin:] for row in inside]
    cut_short = outside and shape.key == "output" and draft.indents[outside[0]] > span.owner
    if cut_short or any(draft.filled[row] for row in outside):
        _refuse_shallow(draft, span, rows, outside[0])
    elif header[1] == ">" and _joins(shape, inside, lines):
        message = "`>` joins the lines below it into one"
        draft.refuse(span, message, f"A literal block, `|`, keeps them apart. {draft.mended(span, '|')}")
    else:
        for row, line in zip(inside, lines, strict=True):
            if not stated and (key := swallowed_key(line, shape.key)):
                _refuse_swallowed(draft, span, row, key, shape)
                return True
        _tidy(draft, span, margin, inside, bool(stated))
    return True


def _has_slipped_out(draft: Draft, span: Span) -> bool:
    """Whether the line after an empty block is neither a key nor an item."""
    if span.stop == len(draft.typed) or not draft.filled[span.stop]:
        return False
    return not re.match(r"""\s*(?:-\s|["']?[\w-]+["']?:(?:\s|$))""", draft.typed[span.stop])


def _joins(shape: Shape, rows: list[int], lines: list[str]) -> bool:
    if Trait.LINE_BY_LINE in shape.traits:
        return len(rows) > 1
    return any(
        b == a + 1 and OWN_LINE.match(line) for (a, b), line in zip(pairwise(rows), lines[1:], strict=True)
    )


def _tidy(draft: Draft, span: Span, margin: int, inside: list[int], stated: bool) -> None:
    """Empties the lines of mere space that libyaml would take for the margin, or trip over."""
    draft.lines[span.row] = draft.lines[span.row].rstrip()
    for row in range(span.row + 1, span.stop):
        before = not stated and (not inside or row < inside[0])
        after = not inside or row > inside[-1]
        if not draft.filled[row] and (before or after or not draft.typed[row].startswith(" " * margin)):
            draft.lines[row] = ""


def _refuse_shallow(draft: Draft, span: Span, rows: list[int], row: int) -> None:
    line, indent = draft.typed[row].lstrip(), draft.indents[row]
    key = WORD_KEY.match(line)
    if indent <= span.owner:
        message = "this line is not indented enough, so it ends the block that it stands in"
        detail = "Indent it as far as the lines around it."
    elif key and key[1] in all_keys(draft.root):
        message = f"`{key[1]}` does not line up with the other keys"
        detail = f"Line it up:\n{' ' * span.owner}{line}"
    else:
        least = min(draft.indents[each] for each in rows if draft.indents[each] > span.owner) - span.owner
        message = "this line is indented less than the first line of its block"
        detail = (
            "If the first line is meant to start with spaces, add an indentation indicator: a number after\n"
            f"the `|` that says how far the margin is from the key. {draft.mended(span, f'|{min(least, 9)}')}"
        )
    draft.refuse(span, message, detail, at=(row, indent))


def _refuse_swallowed(draft: Draft, span: Span, row: int, key: str, shape: Shape) -> None:
    indent = draft.indents[row]
    message = f"`{key}` is indented too far, so it would become a line of `{shape.key}`"
    detail = (
        f"Line it up with the other keys:\n{' ' * span.owner}{draft.typed[row].lstrip()}\n"
        f"If it is meant as a line of the block, open the block with `|{indent - span.owner}`."
    )
    draft.refuse(span, message, detail, at=(row, indent))


def refuse_joined(draft: Draft, span: Span, shape: Shape, text: str | None = None) -> None:
    message = f"YAML would join these lines of `{shape.key}` into one"
    draft.refuse(span, message, f"Use a literal block, `|`. {as_literal(draft, span, text)}")


def as_literal(draft: Draft, span: Span, text: str | None = None) -> str:
    """Advice that shows the value as a literal block."""
    first, _, rest = (draft.whole(span) if text is None else text).rstrip().partition("\n")
    before = draft.typed[span.row][: span.column]
    if before.strip():
        lines = [first] * bool(first) + textwrap.dedent(rest).splitlines()
    else:
        lines = textwrap.dedent(f"{before}{first}\n{rest}").splitlines()
        above = next((row for row in reversed(range(span.row)) if draft.filled[row]), span.row)
        before = draft.typed[above].partition(" #")[0]
    shown = lines[:_SHOWN_LINES] + ["..."] * (len(lines) > _SHOWN_LINES)
    return "\n".join([f"Write:\n{before.rstrip()} |", *(" " * (span.owner + 2) + line for line in shown)])

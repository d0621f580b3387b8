"""One value as people type it: the text as typed, or an error that shows the mended line."""

import re

from lessonkit.spec import blocks
from lessonkit.spec.brackets import parses
from lessonkit.spec.draft import DASH, WORD_KEY, Draft, Span
from lessonkit.spec.shapes import Shape, all_keys
from lessonkit.spec.source import brief
from lessonkit.spec.values import Trait
from lessonkit.spec.write import SIGN, is_plain, quoted

QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'""", re.DOTALL)
_ONLY_COMMENTS = re.compile(r"(?:\s++#.*+)*+\s*+")
_COMMENT = re.compile(r"(?<![ \t])[ \t]++#")
_CLAIM = re.compile(r"(?<!\S)#\s*=>")
_NUMBER = re.compile(r"[-+]?[\d.]+")
_JOINED = re.compile(r"[^\s\\] *+\n *+\S")
_WRITTEN_BREAK = re.compile(r"\n *+\n|\\n")


def settle(draft: Draft, span: Span, shape: Shape) -> None:
    first, text = draft.first_line(span), shape.form("text")
    below = draft.rows(span.row + 1, span.stop)
    if blocks.HEADER.fullmatch(first) and blocks.settle(draft, span, text or shape):
        return
    if first[0] in "\"'" and _settle_quoted(draft, span, text or shape):
        return
    if (below or not span.after_key) and _misplaced_key(draft, span, shape, below):
        return
    if text is None:
        # A number, a choice or the wrong kind of value, which is judged against the model later.
        lines = [first, *(draft.typed[row] for row in below)]
        draft.keep(span, " ".join(_COMMENT.split(line)[0].strip() for line in lines))
    elif Trait.CODE in text.traits and "#" in (whole := draft.whole(span)) and _CLAIM.search(whole):
        _refuse_lost_claim(draft, span)
    elif below:
        _settle_lines(draft, span, text, below)
    else:
        draft.tidy(span.row + 1, span.stop)
        _settle_line(draft, span, text)


def hash_is_text(draft: Draft, span: Span, shape: Shape) -> bool:
    """Deals with a value that YAML would take for a comment: `#1d4e89`, `# Heading`."""
    first = draft.first_line(span)
    if shape.kind == "text" and Trait.HASH_LINES in shape.traits:
        below = [row for row in range(span.row + 1, span.stop) if draft.typed[row].strip()]
        if below and draft.indents[below[0]] > span.owner and (first or not draft.filled[below[0]]):
            message = "YAML takes `#` for a comment here, and would drop that line"
            draft.refuse(span, message, blocks.as_literal(draft, span))
            return True
    if not first or not shape.form("text") or draft.rows(span.row + 1, span.stop):
        return False
    if first[1:2].strip() and not _CLAIM.match(first):
        draft.keep(span, re.split(r"\s#\s", first)[0].rstrip())
    elif draft.typed[span.row][: span.column].endswith("  "):
        return False
    else:
        _refuse_comment(draft, span, span.column)
    return True


def _settle_line(draft: Draft, span: Span, shape: Shape) -> None:
    text = draft.first_line(span)
    if "#" in text and (comment := _COMMENT.search(text)):
        text = text[: comment.start()]
        in_string = shape.verbatim and _ends_inside_string(text)
        if (comment[0] == " #" and not _NUMBER.fullmatch(text)) or in_string:
            return _refuse_comment(draft, span, span.column + comment.end() - 1)
    if is_plain(text.replace("\t", " ")):
        return None
    opens_with_sign = bool(SIGN.match(text))
    if shape.verbatim or text[0] in "[{" or not (span.after_key or opens_with_sign):
        return draft.keep(span, text)
    cause = f"a value that opens with {_sign(text[0])}" if opens_with_sign else "a value with a colon in it"
    return draft.refuse(span, f"{cause} needs quotes round it", draft.mended(span, quoted(text)))


def _settle_lines(draft: Draft, span: Span, shape: Shape, below: list[int]) -> None:
    """Text that runs on over further lines, which YAML joins with spaces."""
    lines = [draft.first_line(span), *(line.strip() for line in draft.typed[span.row + 1 : below[-1] + 1])]
    joined = " ".join(lines)
    dashed = next((row for row in below if DASH.match(draft.typed[row].lstrip())), None)
    if dashed and not span.after_key and draft.typed[span.row][: span.column].strip():
        mended = f"Line it up:\n{' ' * span.owner}{draft.typed[dashed].lstrip()}"
        message = "this item is indented further than the one above, so YAML would join the two"
        draft.refuse(span, message, mended, at=(dashed, draft.indents[dashed]))
    elif Trait.LINE_BY_LINE in shape.traits or any(map(blocks.OWN_LINE.match, lines[1:])):
        blocks.refuse_joined(draft, span, shape)
    elif is_plain(joined):
        draft.tidy(below[-1], span.stop)
    elif joined[0] in "[{" and all(lines) and not _COMMENT.search(joined):
        draft.keep(span, joined, (below[-1], len(draft.typed[below[-1]].rstrip())))
    else:
        message = "these lines hold a sign that YAML takes for its own, such as `: ` or ` #`"
        draft.refuse(span, message, blocks.as_literal(draft, span))


def _settle_quoted(draft: Draft, span: Span, shape: Shape) -> bool:
    whole = draft.whole(span)
    found = QUOTED.match(whole)
    if found is None:
        first = draft.first_line(span)
        if shape.verbatim and len(first) == 1:
            return False
        mended = quoted(first[1:-1]) if first.endswith('\\"') else first + first[0]
        draft.refuse(span, "this quote is never closed", draft.mended(span, mended))
    elif not _ONLY_COMMENTS.fullmatch(whole, found.end()):
        first = draft.first_line(span)
        if shape.verbatim or first[-1] != first[0] or first.count(first[0]) != 3 or first == found[0]:
            return False
        draft.refuse(span, "a quote inside this value ends it early", draft.mended(span, quoted(first[1:-1])))
    elif "\\" in found[0] and not parses(found[0]):
        message = "in double quotes YAML takes a backslash for the start of an escape, and this is none"
        draft.refuse(span, message, draft.mended(span, quoted(" ".join(found[0][1:-1].split("\n")))))
    elif Trait.CODE in shape.traits and _CLAIM.search(whole, found.end()):
        _refuse_lost_claim(draft, span)
    elif (
        Trait.LINE_BY_LINE in shape.traits
        and _JOINED.search(found[0])
        and not _WRITTEN_BREAK.search(found[0])
    ):
        blocks.refuse_joined(draft, span, shape, found[0][1:-1])
    else:
        draft.tidy(span.row + found[0].count("\n") + 1, span.stop)
    return True


def _misplaced_key(draft: Draft, span: Span, shape: Shape, below: list[int]) -> bool:
    """Reports a key that is indented so far that it would become part of the value above it."""
    alone = not draft.typed[span.row][: span.column].strip()
    text = shape.form("text")
    for row in [span.row] * (alone and text is not None and not text.verbatim) + below:
        line = draft.typed[row].lstrip()
        key = WORD_KEY.match(line.removeprefix("- "))
        if not key or key[1] not in all_keys(draft.root) or (alone and text and text.verbatim):
            continue
        message = f"`{key[1]}` is indented too far, so it would become part of `{shape.key}`"
        detail = f"Line it up with the other keys:\n{' ' * span.owner}{line}"
        if (keys := shape.form("keys")) and key[1] in keys.fields:
            message = f"`{key[1]}` cannot follow a value that has no key"
            first = brief(draft.first_line(span))
            detail = (
                f"Write `{keys.short.key}: {first}`, lined up with it."
                if keys.short
                else f"Delete `{first}`."
            )
        elif DASH.match(line) or not (span.after_key or alone):
            detail = "Move it left, to line up with the others of its kind."
        draft.refuse(span, message, detail, at=(row, draft.indents[row]))
        return True
    return False


def _refuse_lost_claim(draft: Draft, span: Span) -> None:
    message = "YAML takes `# =>` for its own comment here, so the claim would not be checked"
    draft.refuse(span, message, "Use a literal block. " + blocks.as_literal(draft, span))


def _refuse_comment(draft: Draft, span: Span, column: int) -> None:
    detail = f"Put the value in quotes. {draft.mended(span, quoted(draft.first_line(span)))}"
    message = "YAML takes this `#` for a comment, and would drop the rest of the line"
    draft.refuse(
        span, message, f"{detail}\nIf it is a comment, put two spaces before it.", (span.row, column)
    )


def _ends_inside_string(code: str) -> bool:
    return bool(re.search(r"""(?<!\w)["']""", QUOTED.sub("", code[-999:])))


def _sign(character: str) -> str:
    return {"`": "a backtick", '"': "a quote", "'": "a quote"}.get(character, f"`{character}`")

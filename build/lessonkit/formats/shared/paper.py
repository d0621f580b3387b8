"""What the formats on paper share."""

import io
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from lessonkit.document import blocks as b
from lessonkit.formats.shared.view import View

PAPER_PIXELS = {"A4": (793, 1122), "Letter": (816, 1056)}
"""Width and height in CSS pixels, rounded down."""
_QR_MODULE_PIXELS = 8
_LONGEST_QR_BYTES = 300


@lru_cache(maxsize=256)
def qr_picture(url: str) -> b.Picture | None:
    """Draws a link's QR code, unless it would be too fine to scan from a photocopy."""
    if len(url.encode()) > _LONGEST_QR_BYTES:
        return None
    import segno

    code = segno.make_qr(url, encoding="utf-8")
    code.save(png := io.BytesIO(), kind="png", scale=_QR_MODULE_PIXELS)
    width, height = code.symbol_size(scale=_QR_MODULE_PIXELS)
    return b.Picture(png.getvalue(), "image/png", int(width), int(height), url)


def css_string(text: str) -> Markup:
    """Quotes a string so that it can end neither itself nor its style element."""
    escaped = re.sub(r"[^\w .,-]", lambda found: f"\\{ord(found[0]):06x} ", " ".join(text.split()))
    return Markup(f'"{escaped}"')


def groups(blocks: Sequence[b.Block]) -> list[list[b.Block]]:
    """Splits a section's blocks into runs that belong on one page.

    Code keeps the sentence before it, its output or plot, and all that leads up to its question.
    """
    asked_later, asked = [], False
    for block in reversed(blocks):
        asked_later.append(asked)
        asked = isinstance(block, b.Question | b.Task) or (asked and not _has_code(block))
    runs: list[list[b.Block]] = []
    awaiting_question = False
    for block, asked in zip(blocks, reversed(asked_later), strict=True):
        if runs and (awaiting_question or _belongs_with(runs[-1][-1], block)):
            runs[-1].append(block)
        else:
            runs.append([block])
        awaiting_question = not isinstance(block, b.Question | b.Task) and (
            awaiting_question or (asked and (_has_code(block) or isinstance(block, b.Picture | b.Table)))
        )
    return runs


def _has_code(block: b.Block) -> bool:
    return any(isinstance(inner, b.Code) for inner in b.walk([block]))


def _belongs_with(before: b.Block, block: b.Block) -> bool:
    if isinstance(before, b.Heading | b.Tags) or isinstance(block, b.Output | b.Answer | b.Space):
        return True
    if isinstance(before, b.Code):
        return isinstance(block, b.Picture)
    return isinstance(before, b.Paragraph) and not isinstance(block, b.Paragraph | b.Heading)


def on_paper(view: View) -> dict[str, Any]:
    """Returns the variables that every template in print/ is given."""
    return {
        "paper": PAPER_PIXELS[view.edition.style.paper],
        "css_string": css_string,
        "groups": groups,
        "qr": qr_picture,
    }

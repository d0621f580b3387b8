"""TeX as a MathML tree, tidied for the formats that rewrite it."""

import html
import re
import unicodedata
from functools import lru_cache
from itertools import zip_longest
from xml.etree.ElementTree import Element, fromstring

from lessonkit.document.maths import as_mathml

TOKENS = ("mi", "mn", "mo", "mtext", "ms")
SCRIPTS = {
    "msub": ("sub",), "msup": ("sup",), "msubsup": ("sub", "sup"),
    "munder": ("sub",), "mover": ("sup",), "munderover": ("sub", "sup"),
}  # fmt: skip
# Each mark as MathML has it, and as the combining character that Office wants.
ACCENTS = {
    "^": "\u0302", "ˆ": "\u0302", "~": "\u0303", "˜": "\u0303", "¯": "\u0305", "―": "\u0305", "‾": "\u0305",
    "→": "\u20d7", "˙": "\u0307", "¨": "\u0308", "ˇ": "\u030c", "˘": "\u0306", "´": "\u0301", "`": "\u0300",
}  # fmt: skip
ACCENTS |= {mark: mark for mark in ACCENTS.values()}
BETWEEN_TERMS = frozenset("=≠<>≤≥≈≡+−-±,;")
_THIN_SPACE, _WIDE_SPACE, _NOT = "\u2009", "\u2003", "⧸"


@lru_cache(maxsize=1024)
def mathml(tex: str, display: bool) -> Element:
    root = fromstring(as_mathml(tex, display=display))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text = html.unescape(element.text or "")
        if element.tag == "mspace":
            element.tag, element.text = "mtext", _space(element)
    for element in list(root.iter()):
        if element.tag in ("math", "mrow", "mstyle", "mtd"):
            _tidy(element)
    return root


def symbol(element: Element) -> str:
    """Returns the text of a token, or of a group that holds just one."""
    while element.tag in ("mrow", "mstyle", "mpadded") and len(element) == 1:
        element = element[0]
    return element.text or "" if element.tag in TOKENS else ""


def base_symbol(element: Element) -> str:
    """Returns an element's symbol, whatever scripts it has."""
    return symbol(element[0] if element.tag in SCRIPTS and len(element) else element)


def is_italic(token: Element) -> bool:
    variant = token.get("mathvariant", "italic" if len(token.text or "") == 1 else "")
    return token.tag == "mi" and "italic" in variant


def _space(element: Element) -> str:
    width = element.get("width", "")
    if element.get("linebreak") or re.match("[1-9]", width):
        return _WIDE_SPACE
    return _THIN_SPACE if re.match(r"0?\.\d", width) else ""


def _tidy(row: Element) -> None:
    """Parts a function's name from what follows, and joins the stroke of `\\not` to its sign."""
    children = []
    for child, following in zip_longest(row, row[1:]):
        name = base_symbol(child)
        if name == _NOT and following is not None and following.tag in TOKENS:
            following.text = unicodedata.normalize("NFC", f"{following.text}\u0338")
            continue
        children.append(child)
        is_function = len(name) > 1 and name.isalpha() and child.tag != "mtext"
        if is_function and following is not None and following.tag != "mo":
            children.append(space := Element("mtext"))
            space.text = _THIN_SPACE
    row[:] = children

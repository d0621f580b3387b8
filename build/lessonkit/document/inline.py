"""Styled text. Markdown is parsed once, so every format shows the same words and escapes them itself."""

from dataclasses import dataclass

LESSON_LINK = "lesson:"
"""Opens the `href` of a link to another lesson, whose name follows."""


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    """Literal text in which a newline is a line break. With `maths` it is TeX."""
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    """Monospaced, with its spaces kept."""
    maths: bool = False
    href: str = ""


Inline = tuple[Span, ...]


def literal(text: str, *, code: bool = False, bold: bool = False) -> Inline:
    return (Span(text, code=code, bold=bold),) if text else ()


def plain(inline: Inline) -> str:
    return "".join(span.text for span in inline)

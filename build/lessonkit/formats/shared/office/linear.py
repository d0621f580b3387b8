"""A formula on one line, for programs that cannot show an equation in running text."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lessonkit.formats.shared.office.mathml import (
    ACCENTS,
    BETWEEN_TERMS,
    SCRIPTS,
    TOKENS,
    is_italic,
    mathml,
    symbol,
)


class Glyphs(NamedTuple):
    text: str
    italic: bool = False
    script: str = ""
    """`sub` or `sup`, if it is lowered or raised."""


def linear(tex: str) -> list[Glyphs]:
    return list(_glyphs(mathml(tex, False), ""))


def _glyphs(element: Element, script: str) -> Iterator[Glyphs]:
    def sign(text: str) -> Glyphs:
        return Glyphs(text, script=script)

    def bracketed(*parts: Element) -> list[Glyphs]:
        inside = [glyphs for part in parts for glyphs in _glyphs(part, script)]
        return inside if len(parts) == 1 and symbol(parts[0]) else [sign("("), *inside, sign(")")]

    match element.tag, list(element):
        case tag, _ if tag in TOKENS:
            yield Glyphs(element.text or "", is_italic(element), script)
        case "mfrac", [top, bottom]:
            between = "; " if element.get("linethickness") == "0" else "/"
            yield from (*bracketed(top), sign(between), *bracketed(bottom))
        case "msqrt", inside:
            yield from (sign("√"), *bracketed(*inside))
        case "mroot", [base, degree]:
            yield from (*_glyphs(degree, "sup"), sign("√"), *bracketed(base))
        case "mover", [base, mark] if symbol(mark) in ACCENTS:
            accent = ACCENTS[symbol(mark)]
            yield from (each._replace(text=_marked(each.text, accent)) for each in _glyphs(base, script))
        case "munder", [base, mark] if symbol(mark) == "―":
            yield from (each._replace(text=_marked(each.text, "\u0332")) for each in _glyphs(base, script))
        case tag, [base, *marks] if tag in SCRIPTS:
            yield from bracketed(base) if _spreads(base) else _glyphs(base, script)
            for place, mark in zip(SCRIPTS[tag], marks, strict=False):
                # Text has one level of script, so a second is spelt as in TeX.
                spelt = (sign("^" if place == "sup" else "_"), *bracketed(mark)) if script else ()
                yield from spelt or _glyphs(mark, place)
        case tag, children if tag != "mphantom":
            for index, child in enumerate(children):
                if index and tag in ("mtable", "mtr"):
                    yield sign("; " if tag == "mtable" else " ")
                # A half of x must not read as 1/2x.
                beside = (*children[max(0, index - 1) : index], *children[index + 1 : index + 2])
                crowded = tag not in ("mtable", "mtr") and any(not _parts_terms(each) for each in beside)
                yield from bracketed(child) if crowded and _spreads(child) else _glyphs(child, script)


def _marked(text: str, mark: str) -> str:
    return "".join(character + mark for character in text)


def _parts_terms(element: Element) -> bool:
    return symbol(element) in BETWEEN_TERMS or symbol(element) in ("(", ")")


def _spreads(element: Element) -> bool:
    """Tells whether, on one line, it would seem to take in its neighbours."""
    while element.tag in ("mrow", "mstyle") and len(element) == 1:
        element = element[0]
    return element.tag in ("mfrac", "msqrt", "mroot") and element.get("linethickness") != "0"

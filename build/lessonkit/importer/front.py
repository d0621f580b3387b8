"""The lesson's own keys, from front matter and from the slides that only hold such things."""

import re

from lessonkit.importer.emit import Keys
from lessonkit.importer.pieces import CODE_SPAN, Leftovers, Piece, literal, plain, without_facts
from lessonkit.importer.slides import Deck
from lessonkit.importer.wording import is_question

_FORMULA = re.compile(rf"{CODE_SPAN}|(?P<tex>\$\$|\$(?=\S)[^$\n]*[\\^_=][^$\n]*(?<=\S)\$(?!\d))")


def front_keys(deck: Deck, file_name: str, leftovers: Leftovers) -> Keys:
    """Takes the slides that it uses out of the deck."""
    settings, slides = deck.settings, deck.slides
    titles = [without_facts(settings.get(key, "")) for key in ("title", "subtitle", "description")]
    prepare: list[str] = []
    first = slides[0] if slides else None
    is_top = first and first.level and (first.level == 1 or not first.visible or first.title == titles[0])
    if first and is_top and not (first.role or first.stage):
        titles.insert(0, first.title)
        notes = [piece for piece in first.pieces if piece.role == "note" and piece.kind == "text"]
        lines = [piece for piece in first.pieces if piece not in notes]
        if len(slides) > 1 and len(lines) <= 2 and all(map(_is_subtitle, lines)):
            titles[1:1] = [literal(piece.text) for piece in lines] + first.tags
            prepare = [without_facts(piece.text) for piece in notes]
            slides.pop(0)
    title, *others = dict.fromkeys([*filter(None, titles)] or [without_facts(file_name)])
    keys: Keys = {"title": title, "subtitle": " · ".join(others), "prepare": prepare}
    prose = [piece.text for slide in slides for piece in slide.pieces if piece.kind != "fence"]
    has_maths = any(found["tex"] for text in prose if "$" in text for found in _FORMULA.finditer(text))
    if re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*", language := settings.get("lang", "")):
        keys["lang"] = language
    elif language:
        leftovers.keep(1, "language", language)
    author = without_facts(settings.get("author", ""))
    return keys | {"maths": "yes" if has_maths else "", "credits": [author] if author else []}


def _is_subtitle(piece: Piece) -> bool:
    is_line = piece.kind in ("text", "heading") and not (piece.role or piece.marker)
    return is_line and len(plain(piece.text)) <= 80 and not is_question(piece.text)

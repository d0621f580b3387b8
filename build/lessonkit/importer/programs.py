"""A program's keys, and fences that stay in prose."""

import re
from collections import Counter

from lessonkit.importer.emit import Keys
from lessonkit.importer.fences import RESULT_LANGUAGES
from lessonkit.importer.listings import Listing
from lessonkit.importer.pieces import Leftovers, Piece
from lessonkit.languages.language import ARROW
from lessonkit.languages.python.language import PYTHON
from lessonkit.languages.python.session import is_session
from lessonkit.languages.table import language_named
from lessonkit.programs.names import slug

_TELLING = re.compile(
    r"""[ \t]*#\s*(?:-+>|→|(?:this |it )?(?:prints?|outputs?|answer|results?|gives|shows)\b)"""
    r"""(?:[^"'\n]|".*"|'.*')*$"""
    r"(?:\n[ \t]*#.*)*",
    re.I | re.M,
)


def name_listings(listings: list[Listing]) -> None:
    """Gives an id to each program that another uses."""
    used = {other for listing in listings for other in listing.uses}
    counts: Counter[str] = Counter()
    for listing in filter(used.__contains__, listings):
        name = re.sub(r"[_\d]+$", "", slug(listing.slide.title)) or "code"
        counts[name] += 1
        listing.id = f"{name}_{counts[name]}" if counts[name] > 1 else name


def program_keys(listing: Listing, leftovers: Leftovers | None) -> Keys:
    if listing.unchecked:
        return {"code": ARROW.sub("# ->", listing.code), "unchecked": listing.unchecked}
    if listing.draws and leftovers:
        leftovers.warn(listing.piece.line, "this code draws a figure", "Say what it shows in `alt`.")
    return {
        "id": listing.id,
        "uses": [used.id for used in listing.uses],
        "code": listing.code,
        "input": listing.input,
        "output": listing.output,
        "error": listing.error,
    } | ({"alt": listing.slide.title or "Figure"} if listing.draws else {})


def take_telling_comments(listing: Listing) -> list[Piece]:
    """Removes comments such as `# prints 6`, and gives the code with them as a note."""
    code = ARROW.sub("# ->", listing.code) if listing.unchecked else listing.code
    if not _TELLING.search(code) or not _TELLING.sub("", code).strip():
        return []
    listing.code = _TELLING.sub("", code).rstrip()
    return [Piece("fence", code, listing.piece.line, "text", role="note")]


def as_prose(piece: Piece, listing: Listing | None) -> None:
    """In prose a Python fence is run, and an `output` fence is a claim, so each must be able to be."""
    if listing or language_named(piece.info) is PYTHON or piece.info == "pycon":
        stands_alone = listing and not (listing.unchecked or listing.uses or listing.input or listing.raised)
        piece.text = listing.code if listing else piece.text
        piece.info = (
            "python" if stands_alone else "text" if is_session(piece.text) else "python unchecked: a fragment"
        )
        piece.text = piece.text if stands_alone else ARROW.sub("# ->", piece.text)
    elif piece.info in RESULT_LANGUAGES:
        piece.info = "text"

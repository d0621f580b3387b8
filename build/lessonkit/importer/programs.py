"""A program's keys, and fences that stay in prose."""

import re

from lessonkit.importer.emit import Keys
from lessonkit.importer.fences import RESULT_LANGUAGES
from lessonkit.importer.listings import Listing
from lessonkit.importer.pieces import Piece

_TELLING = re.compile(
    r"""[ \t]*#\s*(?:-+>|→|(?:this |it )?(?:prints?|outputs?|answer|results?|gives|shows)\b)"""
    r"""(?:[^"'\n]|".*"|'.*')*$"""
    r"(?:\n[ \t]*#.*)*",
    re.I | re.M,
)


def program_keys(listing: Listing) -> Keys:
    return {"code": listing.code, "output": listing.output, "error": listing.error}


def take_telling_comments(listing: Listing) -> list[Piece]:
    """Removes comments such as `# prints 6`, and gives the code with them as a note."""
    code = listing.code
    if not _TELLING.search(code) or not _TELLING.sub("", code).strip():
        return []
    listing.code = _TELLING.sub("", code).rstrip()
    return [Piece("fence", code, listing.piece.line, "text", role="note")]


def as_prose(piece: Piece) -> None:
    """Keeps an `output` fence that no program took from being read as a claim."""
    if piece.info in RESULT_LANGUAGES:
        piece.info = "text"

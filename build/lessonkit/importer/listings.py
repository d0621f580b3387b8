"""A slide's Python, each program with what the slide says that it gives."""

from dataclasses import dataclass, field

from lessonkit.importer.fences import (
    is_python,
    may_be_result,
    program_in,
    result_in,
)
from lessonkit.importer.pieces import Piece
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import LETTER, is_question, words_in
from lessonkit.languages.python.session import is_session
from lessonkit.languages.python.source import split_comments

_LABEL_WORDS = {"output", "result", "prints", "error", "this", "it", "the", "is", "console", "traceback"}


@dataclass(eq=False)
class Listing:
    piece: Piece
    code: str
    slide: Slide
    output: str | None = None
    error: str | None = None
    stated_in: list[Piece] = field(default_factory=list)
    """The fences, and their labels, that `output` and `error` stand for."""


def find_listings(slide: Slide) -> list[Listing]:
    listings: list[Listing] = []
    pieces: list[Piece] = []
    between: list[Piece] = []
    for piece in slide.pieces:
        pieces.append(piece)
        latest = listings[-1] if listings else None
        if piece.role in ("note", "hint"):
            continue
        labelled = bool(between) and words_in(between[-1].text) <= _LABEL_WORDS
        is_result = piece.kind == "fence" and may_be_result(piece) and not is_session(piece.text)
        if is_result and latest and (labelled or not is_python(piece)) and _claim(latest, piece, between):
            between = []
        elif piece.kind != "fence" or not is_python(piece) or is_session(piece.text):
            between.append(piece)
        elif not (piece.role and latest and _adds_claims(latest, piece, pieces)):
            listings.append(Listing(piece, program_in(piece.text), slide))
            between = []
    slide.pieces = pieces
    return listings


def _claim(listing: Listing, fence: Piece, between: list[Piece]) -> bool:
    output, error = result_in(fence.text)
    if listing.slide.sets_tasks and not listing.piece.role:
        return False  # It is what the task aims for.
    if (
        listing.error
        or (listing.output is not None and (output or not error))
        or (output or "").strip() == "..."
    ):
        return False
    listing.output, listing.error = output or listing.output, error
    listing.stated_in.append(fence)
    prose = [p for p in between if not (p.marker or LETTER.match(p.text) or is_question(p.text))]
    if prose and prose[-1].kind in ("text", "heading") and words_in(prose[-1].text) <= _LABEL_WORDS:
        listing.stated_in.append(prose[-1])
    return True


def _adds_claims(listing: Listing, piece: Piece, pieces: list[Piece]) -> bool:
    """A reveal may show the same program again with `# =>` comments."""
    code = program_in(piece.text)
    if split_comments(code)[0] != listing.code:
        return False
    listing.code = code
    listing.slide.stage = "predict"
    pieces.pop()
    return True

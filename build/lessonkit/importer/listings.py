"""A slide's Python, each program with what the slide says that it gives."""

import re
from dataclasses import dataclass, field, replace

from lessonkit.importer.fences import (
    RESULT_LANGUAGES,
    is_python,
    may_be_result,
    program_in,
    result_in,
)
from lessonkit.importer.pieces import Piece, plain
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import LETTER, RESULT_WORDS, is_question, words_in
from lessonkit.languages.language import cleaned
from lessonkit.languages.python.session import exchanges_in, is_session
from lessonkit.languages.python.source import split_comments
from lessonkit.run.jobs import Raised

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
    firm: bool = True
    """False if the fence may be something else, such as the output that a task aims for."""
    replies: dict[int, str] = field(default_factory=dict)
    """The value that is shown for the expression that ends on a line."""
    uses: list["Listing"] = field(default_factory=list)
    rivals: dict[str, int] = field(default_factory=dict)
    """Names that it needs and that were set more than once, each with the line of the last setter but one."""
    input: list[str] = field(default_factory=list)
    unchecked: str = ""
    id: str = ""
    echoes: bool = False
    """It is a notebook's cell."""
    printed: str = ""
    raised: Raised | None = None
    varies: bool = False
    draws: bool = False

    def leave(self, reason: str) -> bool:
        """Makes it `unchecked`. True, since that is a change."""
        self.unchecked, self.input = reason, []
        self.drop_claims()
        return True

    def drop_claims(self) -> None:
        """What was stated stays where it stood, as text."""
        self.output = self.error = None
        self.stated_in = []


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
        elif piece.kind != "fence" or not is_python(piece):
            between.append(piece)
        elif is_session(piece.text) and (parts := _session(piece, slide)):
            pieces[-1:] = [part for listing in parts for part in (listing.piece, *listing.stated_in)]
            listings, between = listings + parts, []
        elif not (piece.role and latest and _adds_claims(latest, piece, pieces)):
            listings.append(Listing(piece, _arrows_in_line(program_in(piece.text)), slide))
            between = []
    slide.pieces = pieces
    return listings


def _claim(listing: Listing, fence: Piece, between: list[Piece]) -> bool:
    output, error = result_in(fence.text)
    if (
        listing.error
        or (listing.output is not None and (output or not error))
        or (output or "").strip() == "..."
    ):
        return False
    listing.output, listing.error = output or listing.output, error
    listing.stated_in.append(fence)
    prose = [p for p in between if not (p.marker or LETTER.match(p.text) or is_question(p.text))]
    announced = bool(prose and RESULT_WORDS.search(plain(prose[-1].text))) or fence.info in RESULT_LANGUAGES
    is_aim = listing.slide.sets_tasks and not listing.piece.role
    wished = bool(prose and re.search(r"\b(?:should|meant|supposed|want|instead)\b", prose[-1].text, re.I))
    listing.firm = not (is_aim or wished) and (
        announced or not prose or (bool(fence.role) and len(prose) == 1)
    )
    if prose and prose[-1].kind in ("text", "heading") and words_in(prose[-1].text) <= _LABEL_WORDS:
        listing.stated_in.append(prose[-1])
    return True


def _adds_claims(listing: Listing, piece: Piece, pieces: list[Piece]) -> bool:
    """A reveal may show the same program again with `# =>` comments."""
    code = _arrows_in_line(program_in(piece.text))
    if split_comments(code)[0] != listing.code:
        return False
    listing.code = code
    listing.slide.stage = "predict"
    pieces.pop()
    return True


def _arrows_in_line(code: str) -> str:
    """A `# =>` below its statement moves up beside it."""
    return re.sub(r"(?m)^([^#\n]*[^#\s:])\n[ \t]*(#\s*=>.*)$(?!\n[ \t]*#)", r"\1  \2", code)


def _session(piece: Piece, slide: Slide) -> list[Listing]:
    """A session as programs. A statement that fails stands alone, so that those after it still run."""
    listings: list[Listing] = []
    for _, _, statement, reply in exchanges_in(cleaned(piece.text)):
        if not statement:
            continue
        output, error = result_in(reply)
        if not listings or error or listings[-1].error:
            listings.append(Listing(replace(piece, info="python"), "", slide))
        listing = listings[-1]
        listing.code = f"{listing.code}\n{statement}".lstrip("\n")
        listing.error = error
        if output:
            listing.output = f"{listing.output}\n{output}" if listing.output else output
            listing.replies[listing.code.count("\n") + 1] = output
    for listing in listings:
        if stated := "\n".join(filter(None, [listing.output, listing.error])):
            listing.stated_in = [replace(piece, text=stated, info="text", marker="")]
    return listings

"""Gives each program the output or the error that the source states under it."""

import re

from lessonkit.importer.pieces import Listing, Piece
from lessonkit.importer.programs import is_fragment, may_show
from lessonkit.importer.prose import plain
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import is_question
from lessonkit.languages.python.session import is_session

_ERROR = re.compile(r"^(?:\w+\.)*[A-Z]\w*(?:Error|Exception|Interrupt|Iteration|Exit)\b(?::.*)?$", re.M)
_TRACEBACK = re.compile(
    r'^(?:-{20,}\n)?.*Traceback \(most recent call last\)|^ *(?:File "[^"\n]*",|Cell In ?\[\d+\],) line \d',
    re.M,
)
_RUNS_PYTHON = re.compile(r"\A[$>%] *(?:python[\d.]*|py) .*\n")
_ANNOUNCES = re.compile(r"(?i):\W*$|\b(?:output|print|result|display|show|give|see|get|error)[^.!?]*[^\w?]*$")


def attach_results(slide: Slide) -> None:
    """Takes such fences off the slide, with the few words that lead in to each."""
    kept: list[Piece] = []
    between: list[Piece] = []
    program: Listing | None = None
    for piece in slide.pieces:
        if program and _is_result(piece, program, between, slide):
            _state(piece, program, between, kept)
            between = []
            continue
        kept.append(piece)
        if isinstance(piece, Listing) and piece.role != "note":
            program, between = piece, []
        elif piece.role != "note":
            between.append(piece)
    slide.pieces = kept


def _is_result(fence: Piece, program: Listing, between: list[Piece], slide: Slide) -> bool:
    may_be = fence.kind == "fence" and (fence.info in ("output", "text") or _RUNS_PYTHON.match(fence.text))
    if not may_be or fence.role in ("note", "hint") or (program.role and not fence.role):
        return False
    output, error = split_result(fence.text)
    is_open = not (
        program.error
        or program.is_cell
        or is_session(program.text)
        or (program.output and output and between)
    )
    lead = plain(between[-1].text) if between else ""
    if slide.stage in ("modify", "make") and not (program.role or error):
        # It is what the task aims for, unless it stands straight under a program that could print it.
        is_apart = not fence.role and (slide.stage == "modify" or len(lead.split()) > 3)
        if is_apart or is_fragment(program.text) or not may_show(program.text):
            fence.info = "output" if not fence.role else fence.info
            return False
    is_announced = fence.info == "output" or error or not lead or _ANNOUNCES.search(lead) or _asks(between)
    return is_open and bool(is_announced) and not is_fragment(program.text)


def _asks(pieces: list[Piece]) -> bool:
    return any(piece.is_words and is_question(piece.text) for piece in pieces)


def _state(fence: Piece, program: Listing, between: list[Piece], kept: list[Piece]) -> None:
    output, program.error = split_result(fence.text)
    program.output = "\n".join(filter(None, [program.output, output])) or None
    program.results = "hidden" if _asks(between) or fence.role != program.role else "shown"
    if (
        between
        and between[-1].is_words
        and len(between[-1].text) <= 60
        and _ANNOUNCES.search(between[-1].text)
    ):
        lead = between.pop()
        lead.role, lead.marker = "note", ""  # On the slide, the output's own label does its job.
        if len(lead.text.split()) == 1:
            kept.remove(lead)
    for piece in between if program.results == "shown" else ():
        kept.remove(piece)
        kept.insert(kept.index(program), piece)


def split_result(text: str) -> tuple[str | None, str | None]:
    """Gives the output and the error that a fence states."""
    text = _RUNS_PYTHON.sub("", text).rstrip().strip("\n")
    errors, traceback = list(_ERROR.finditer(text)), _TRACEBACK.search(text)
    if not errors or errors[-1].end() < len(text):
        return text, None
    printed = text[: (traceback or errors[-1]).start()].rstrip()
    return printed or None, re.sub(r"\. Did you (?:mean|forget).*", "", errors[-1][0])

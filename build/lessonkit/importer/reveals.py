"""A slide that gives the answers is folded, hidden, into the slide that asks."""

import re
from dataclasses import replace

from lessonkit.importer.fences import is_python, may_be_result, program_in
from lessonkit.importer.options import read_option
from lessonkit.importer.pieces import Piece
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import EXPLAINS, LETTER, TICKS, asks_for_result, is_question, key_of, words_in
from lessonkit.languages.python.source import split_comments

_SAYS_NOTHING = words_in("answer answers solution solutions reveal revealed fixed the run it to")
_FIXED = re.compile(r"\b(?:fixed|the fix|corrected|mended|explained)\W*$", re.I)
_TELLS = re.compile(r"\b(?:prints|printed|outputs|(?:output|result)\W*(?:is|was|:)|should (?:see|get))", re.I)
_YES_OR_NO = re.compile(r"\W*(?:true|false|yes|no|correct)[^\w?]*", re.I)


def fold_reveals(slides: list[Slide]) -> list[Slide]:
    kept: list[Slide] = []
    for slide in slides:
        if kept and (slide.role or _reveals(kept[-1], slide)):
            kept += _fold(kept[-1], slide)
        elif slide.role:
            kept.append(Slide(slide.line))
            _fold(kept[-1], slide)
        else:
            kept.append(slide)
    return kept


def predicts(slide: Slide) -> bool:
    wording = [slide.title, *(piece.text for piece in slide.visible if piece.kind in ("text", "heading"))]
    return slide.stage == "predict" or any(is_question(text) and asks_for_result(text) for text in wording)


def _questions(slide: Slide) -> set[str]:
    texts = [piece.text for piece in slide.visible if piece.kind in ("text", "heading")]
    return {key_of(text) for text in texts if is_question(text) and not EXPLAINS.fullmatch(text)}


def _programs(pieces: list[Piece]) -> set[str]:
    fences = [piece for piece in pieces if piece.kind == "fence" and is_python(piece)]
    return {split_comments(program_in(piece.text))[0] for piece in fences}


def _lines(slide: Slide) -> dict[str, bool]:
    """Each line as an option would read, and whether it is marked as right."""
    options = [read_option(piece) for piece in slide.visible if piece.kind == "text"]
    return {key_of(option.text): option.right for option in options}


def _reveals(asking: Slide, slide: Slide) -> bool:
    questions, programs = _questions(asking), _programs(asking.visible)
    if not (questions or is_question(asking.title) or asking.stage not in (None, "slide", "run")):
        return False
    content = [piece for piece in slide.pieces if piece.role != "note" and piece.kind != "image"]
    if content and content[0].role == "answer" and not is_question(slide.title):
        # A table of questions and answers, under a stage of its own, is a new activity.
        return content[0].kind != "table" or slide.stage in (None, asking.stage)
    if _FIXED.search(slide.title) or _YES_OR_NO.fullmatch(slide.title):
        return True
    if _programs(slide.visible) - programs:
        return False
    shows_result = any(
        piece.kind == "fence" and not is_python(piece) and may_be_result(piece) for piece in content
    )
    tells = any("# =>" in p.text or (slide.stage == "run" and _TELLS.search(p.text)) for p in content)
    if programs and predicts(asking) and (shows_result or tells):
        return True
    if EXPLAINS.fullmatch(slide.title):
        return True
    if _questions(slide) - questions or (is_question(slide.title) and slide.title != asking.title):
        return False
    before, now = _lines(asking), _lines(slide)
    marked = [key for key, right in now.items() if right and not before.get(key)]
    if any(key.startswith(line) for key in marked for line in before if line):
        return True
    repeats = bool(questions & _questions(slide)) or (
        slide.title == asking.title and is_question(slide.title)
    )
    ticked = any(tick in text for tick in TICKS for text in [slide.title, *(p.text for p in content[:1])])
    return repeats or ticked or (slide.title == asking.title and any(p.role == "answer" for p in content))


def _fold(asking: Slide, slide: Slide) -> list[Slide]:
    """Gives what is left of `slide`: a new question that follows a result."""
    pieces, rest = slide.pieces, []
    new = set() if slide.role else _questions(slide) - _questions(asking)
    start = next((i for i, piece in enumerate(pieces) if key_of(piece.text) in new), len(pieces))
    # Prose after a question may be its answer, as in "Surprised? It prints 6."
    if pieces[start:] and all(
        p.role or key_of(p.text) in new or LETTER.match(p.text) for p in pieces[start:]
    ):
        pieces, rest = pieces[:start], [replace(slide, pieces=pieces[start:])]
    else:
        asking.minutes += slide.minutes
        for heading in reversed([slide.title, *(tag for tag in slide.tags if tag not in asking.tags)]):
            known = set() if _YES_OR_NO.fullmatch(heading) else words_in(asking.title)
            if words_in(heading) - known - _SAYS_NOTHING - {asking.stage}:
                pieces = [Piece("heading", heading, slide.line, level=1), *pieces]
    shown = {_identity(piece) for piece in asking.visible if not _may_point(piece)}
    for piece in pieces:
        if _identity(piece) not in shown:
            role = piece.role if piece.role == "note" else slide.role or "answer"
            asking.pieces.append(replace(piece, role=role, revealed=True, column=0))
    return rest


def _may_point(piece: Piece) -> bool:
    """A repeated question or option says which answer is meant, so it is no mere repeat."""
    return piece.kind == "text" and bool(piece.marker or LETTER.match(piece.text) or is_question(piece.text))


def _identity(piece: Piece) -> tuple[str, str]:
    text = program_in(piece.text) if piece.kind == "fence" else re.sub(r"\s+", " ", piece.text)
    return piece.kind, piece.info if piece.kind == "image" else text

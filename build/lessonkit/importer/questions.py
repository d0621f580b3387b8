"""Finds a slide's questions among its pieces, and hands each the hidden pieces that answer it."""

import re
from dataclasses import dataclass, field

from lessonkit.importer.options import Option, read_option
from lessonkit.importer.pieces import Piece
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import (
    TICKS,
    VERDICT,
    asks_for_result,
    is_bold,
    is_question,
    key_of,
)

MOST_OPTIONS = 8


@dataclass(eq=False)
class Ask:
    piece: Piece
    options: list[Option] = field(default_factory=list)
    numbered: bool = False
    """Its options were."""
    said: list[Piece] = field(default_factory=list)
    hints: list[Piece] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return not self.said and not any(option.right for option in self.options)


def find_asks(slide: Slide, has_code: bool) -> tuple[dict[Piece, Ask], set[Piece]]:
    """Each question by the piece at which it stands, and all the pieces that the questions take."""
    pieces = [piece for piece in slide.pieces if piece.role != "note"]
    asks: dict[Piece, Ask] = {}
    taken: set[Piece] = set()
    revealed = any(piece.revealed and piece.role == "answer" for piece in pieces)
    latest: Ask | None = None
    for index, piece in enumerate(pieces):
        if piece in taken or piece.revealed:
            continue
        if piece.role and latest:
            (latest.hints if piece.role == "hint" else latest.said).append(piece)
            taken.add(piece)
        elif found := _ask_at(pieces, index, slide, revealed, has_code, is_first=latest is None):
            latest = asks[piece] = found[0]
            taken.update(found[1])
            if piece.role:
                latest.said.append(piece)
        elif latest and not piece.role and piece.kind == "text" and _explains(piece, latest):
            piece.role = "answer"
            latest.said.append(piece)
            taken.add(piece)
    if revealed and not asks and (ask := _implied(slide, pieces, len(pieces))):
        asks[ask.piece if ask.piece in pieces else pieces[-1]] = ask
        taken.update([ask.piece])
    return asks, taken


def _explains(piece: Piece, ask: Ask) -> bool:
    """Once an option is marked, the words below it are its reason."""
    return any(option.right for option in ask.options) or any(tick in piece.text for tick in TICKS)


def _ask_at(
    pieces: list[Piece], index: int, slide: Slide, revealed: bool, has_code: bool, is_first: bool
) -> tuple[Ask, list[Piece]] | None:
    piece = pieces[index]
    quizzes = slide.is_quiz
    if piece.role == "answer":
        return (ask, [piece, ask.piece]) if (ask := _implied(slide, pieces, index)) else None
    if piece.role or piece.kind not in ("text", "heading"):
        return None
    is_item = (piece.marker[:-1].isdigit() and slide.stage == "check") or (
        piece.marker and slide.stage == "exit"
    )
    following = pieces[index + 1] if index + 1 < len(pieces) else piece
    if piece.marker and following.line == piece.line and re.match(rf"\W*{VERDICT}", following.text):
        is_item = is_item or following.role == "answer"
    asks = is_question(piece.text) or (is_bold(piece.text) and quizzes)
    start = index + 1
    while (
        start < len(pieces) and pieces[start].kind in ("fence", "image", "table") and not pieces[start].role
    ):
        start += 1
    run = _run_of_options(pieces, start, piece.depth if piece.marker else -1)
    end = start + len(run)
    answered = revealed or any(p.role == "answer" for p in pieces[end : end + 3] if not p.revealed)
    options = [read_option(part) for part in run]
    is_sure = run and (options[0].letter or options[0].has_box) and (quizzes or answered)
    marked = 0 < sum(option.right for option in options) < len(options)
    is_quiz = marked and (options[0].letter or quizzes) and not is_question(slide.title)
    strong = is_bold(piece.text) or piece.kind == "heading" or quizzes or answered or marked
    if run and ((asks and (strong or options[0].letter)) or is_sure or is_quiz):
        return _choice(piece, run), [piece, *run]
    own = _run_of_options(pieces, index, -1) if is_first else []
    if own and _title_asks(slide, [read_option(part) for part in own], quizzes, revealed or _hides(pieces)):
        return _choice(Piece("text", slide.title, piece.line), own), own
    next_hidden = (
        start < len(pieces) and pieces[start].role in ("answer", "hint") and not pieces[start].revealed
    )
    wanted = revealed or next_hidden or slide.asks_questions
    if (
        asks
        and (wanted or (has_code and asks_for_result(piece.text)))
        and (is_question(piece.text) or answered)
    ):
        return Ask(piece), [piece]
    return (Ask(piece), [piece]) if is_item and piece.depth == 1 else None


def _hides(pieces: list[Piece]) -> bool:
    return any(piece.role == "answer" for piece in pieces)


def _title_asks(slide: Slide, options: list[Option], quizzes: bool, answered: bool) -> bool:
    marked = 0 < sum(option.right for option in options) < len(options)
    if options[0].letter or options[0].has_box:
        return is_question(slide.title) or quizzes or answered or (marked and bool(options[0].letter))
    return (is_question(slide.title) and (answered or marked or quizzes)) or (quizzes and marked)


def _choice(piece: Piece, run: list[Piece]) -> Ask:
    options = [read_option(part) for part in run]
    if all(option.right for option in options) and not options[0].has_box:
        for option in options:
            option.right = False
    return Ask(piece, options, run[0].marker[:-1].isdigit())


def _implied(slide: Slide, pieces: list[Piece], end: int) -> Ask | None:
    """The question that an answer belongs to, where no line ends with a question mark."""
    if is_question(slide.title):
        return Ask(Piece("text", slide.title, slide.line))
    if not slide.asks_questions:
        return None
    last = next((piece for piece in reversed(pieces[:end]) if piece.kind == "text" and not piece.role), None)
    return Ask(last if last and not last.depth else Piece("text", slide.title, slide.line))


def _run_of_options(pieces: list[Piece], start: int, outer_depth: int) -> list[Piece]:
    run: list[Piece] = []
    for piece in pieces[start : start + MOST_OPTIONS + 1]:
        if piece.kind != "text" or piece.role or (piece.marker and piece.depth <= outer_depth):
            break
        option, first = read_option(piece), read_option(run[0] if run else piece)
        if first.letter:
            fits = option.letter.lower() == chr(ord("a") + len(run))
        else:
            alike = not run or (piece.depth, len(piece.marker) > 1) == (run[0].depth, len(run[0].marker) > 1)
            fits = (
                alike
                and bool(piece.marker or option.has_box or option.is_marked)
                and not is_question(piece.text)
            )
        if not fits or not option.text:
            break
        run.append(piece)
    distinct = len({key_of(read_option(piece).text) for piece in run}) == len(run)
    return run if 1 < len(run) <= MOST_OPTIONS and distinct else []

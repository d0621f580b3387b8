"""Hands the lines of a reveal, or of a numbered key, to the questions that they answer."""

import re

from lessonkit.importer.pieces import Piece
from lessonkit.importer.questions import Ask
from lessonkit.importer.wording import ANSWER_LABEL, key_of

_BOLD_OPENING = re.compile(r"\*\*.+?\*\*")
_NUMBERED = re.compile(
    r"\W*(?:(?:Q|Question|A|Answer) ?(\d+)\b[*_]*[.):]?|(\d+)\\?[.):](?=[\s*_]))[*_]*\s*", re.I
)


def share_out(revealed: list[Piece], asks: list[Ask], earlier: list[Ask]) -> list[Piece]:
    """Gives a reveal's pieces to the questions. What cannot be told apart is returned."""
    numbers = {number for piece in revealed if (number := _number(piece)[0])}
    is_key = len(numbers) > 1 and numbers == set(range(1, len(numbers) + 1))
    if is_key and len(numbers) > len(asks) and len(numbers) == len(earlier):
        asks = earlier
    elif len(asks) == 1 and not (is_key and asks[0].options and not asks[0].numbered and len(earlier) > 1):
        for piece in revealed if numbers == {1} else []:
            if piece.marker == "1.":
                piece.marker, piece.depth = "", 0
        asks[0].said += revealed
        return []
    elif is_key and len(numbers) != len(asks):
        return revealed
    repeated = {key_of(ask.piece.text): ask for ask in asks}
    labels = iter(asks if sum(bool(ANSWER_LABEL.match(p.text)) for p in revealed) == len(asks) else [])
    left: list[Piece] = []
    current = None
    for piece in revealed:
        number, rest = _number(piece)
        if key_of(rest) in repeated or key_of(piece.text) in repeated:
            current, labels = repeated.get(key_of(rest)) or repeated[key_of(piece.text)], iter([])
            continue
        question = _BOLD_OPENING.match(rest)
        if question and key_of(question[0]) in repeated:
            current, piece.text, piece.marker = (
                repeated[key_of(question[0])],
                rest[question.end() :].strip(),
                "",
            )
        elif is_key and number:
            current, piece.text, piece.marker, piece.kind = asks[number - 1], rest, "", "text"
        elif ANSWER_LABEL.match(piece.text):
            current = next(labels, current)
        if piece.text:
            (current.said if current else left).append(piece)
    return left


def _number(piece: Piece) -> tuple[int, str]:
    """The question that a line of an answer key is for, and the rest of the line."""
    if piece.marker[:-1].isdigit() and piece.depth == 1:
        return int(piece.marker[:-1]), piece.text
    found = _NUMBERED.match(piece.text) if piece.kind in ("text", "heading") else None
    return (int((found[1] or found[2])[:4]), piece.text[found.end() :]) if found else (0, piece.text)

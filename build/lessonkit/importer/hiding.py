"""Finds the answers that stand in plain sight on a slide, and gives them their role."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lessonkit.importer.pieces import HARD_BREAK, PARAGRAPH, Piece, Role, plain
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import (
    ANSWER_LABEL,
    ANSWER_WITHIN,
    EXPLAINS,
    HINT_LABEL,
    LETTER,
    NOTE_LABEL,
    QUESTION_LABEL,
    SHORT_ANSWER,
    TICKS,
    VERDICT,
    after,
    is_question,
    role_of_title,
)

_POINTS_AT_ANSWER = re.compile(rf"[*_]*(?:→|[-=]>|[{TICKS}]|👉)")
_INSTRUCTION = (
    "choose|select|pick|tick|circle|explain|justify|give|write|discuss|think|vote|talk|use|show|say|try|look"
    r"|answer|why|how|what|which|hint|\d+ m"
)
_REPLY = re.compile(rf"(\*\*[^*]+\?\*\*) (?!\W*(?:{_INSTRUCTION})\w*\b)([^?]+)", re.I)
"""A bold question, and on the same line words that are no instruction."""
_JUDGED = re.compile(
    rf"(.+?)(?:(?<=[.?!])| [-—–→]) ++(?=\*\*{VERDICT}\.?\*\*|\({VERDICT}\)$|{VERDICT}\.?$)"
    r"\(?(.+?)(?:(?<=[eE])\))?"
)
"""A statement, and on the same line whether it is true."""
_IS_CORRECT = re.compile(r"\W*(?:Option )?[A-H]\W* is (?:correct|right)\b")
_OPTION_IN_LINE = re.compile(r"(?<=\s)(?=[*_]*\(?[A-Ha-h]\)[*_]*\s)")


def hide_answers(slide: Slide) -> None:
    quizzes = slide.is_quiz and not slide.role
    pieces = slide.pieces = [part for piece in slide.pieces for part in _lines(piece, quizzes)]
    asked = slide.stage not in (None, "slide", "run") or is_question(slide.title)
    index = 0
    while index < len(pieces):
        piece = pieces[index]
        role = "" if piece.role else _role(pieces, index, asked)
        end = _end(pieces, index, asked) if role else index + 1
        for hidden in pieces[index:end]:
            hidden.role = hidden.role or role
        asked = asked or (not piece.role and piece.kind in ("text", "heading") and is_question(piece.text))
        index = end


def _lines(piece: Piece, quizzes: bool) -> Iterator[Piece]:
    """An answer, or an option, that shares a line gets one of its own."""
    if piece.kind != "text" or piece.role:
        yield piece
        return
    reply = quizzes and (_REPLY.fullmatch(piece.text) or (piece.marker and _JUDGED.fullmatch(piece.text)))
    if reply and not _OPTION_IN_LINE.search(piece.text):
        yield replace(piece, text=reply[1])
        yield replace(piece, text=reply[2], marker="", joint=HARD_BREAK, role="answer")
        return
    parts = [piece.text]
    found = next((found for found in ANSWER_WITHIN.finditer(piece.text) if found["answer"]), None)
    if found and not ANSWER_LABEL.match(piece.text) and plain(head := piece.text[: found.start()].rstrip()):
        tail = piece.text[found.start() :]
        tail = tail[1:-1] if tail[0] + tail[-1] in ("()", "[]") else tail
        parts = [head + "**", "**" + tail] if head.count("**") % 2 else [head, tail]
    options = [part.strip() for part in _OPTION_IN_LINE.split(parts[0])]
    letters = "".join(letter["letter"] for part in options if (letter := LETTER.match(part)))
    if (
        len(letters) > 1
        and "abcdefgh".startswith(letters.lower())
        and not any(o.count("`") % 2 for o in options)
    ):
        parts[:1] = options
    yield replace(piece, text=parts[0])
    for part in parts[1:]:
        yield replace(piece, text=part, marker="", joint=HARD_BREAK)


def _role(pieces: list[Piece], index: int, asked: bool) -> Role:
    piece = pieces[index]
    if piece.kind == "table":
        head, _, *rows = piece.text.split("\n")
        columns = [n for n, cell in enumerate(head.split("|")) if role_of_title(cell) == "answer"]
        filled = any(
            plain("".join(row.split("|")[n : n + 1])).strip("_.?… ") for row in rows for n in columns
        )
        return "answer" if filled else ""
    if piece.kind == "heading" and (role := role_of_title(piece.text)):
        return role if asked or not EXPLAINS.match(piece.text) else ""
    if piece.kind not in ("text", "heading"):
        return ""
    if label := ANSWER_LABEL.match(piece.text):
        is_space = re.fullmatch(r"[\\_.… ]{3,}", after(label))
        return "" if is_space or (not asked and EXPLAINS.match(piece.text)) else "answer"
    if asked and _IS_CORRECT.match(piece.text):
        return "answer"
    if NOTE_LABEL.match(piece.text):
        return "note"
    if asked and HINT_LABEL.match(piece.text):
        return "hint"
    before = pieces[index - 1] if index else piece
    follows = pieces[index + 1].text if index + 1 < len(pieces) else ""
    if SHORT_ANSWER.match(piece.text) and asked and not re.match(r"\W*B\W", follows):
        return "answer"
    in_list = (
        piece.marker or _POINTS_AT_ANSWER.match(follows) or re.match(r"\W*(?:[B-Hb-h][).:]|[❌✗✘])", follows)
    )
    replies = is_question(before.text) or (asked and before.marker and piece.joint == PARAGRAPH)
    return "answer" if index and replies and _POINTS_AT_ANSWER.match(piece.text) and not in_list else ""


def _end(pieces: list[Piece], start: int, asked: bool) -> int:
    """Where the answer, hint or note that opens at `start` stops."""
    first = pieces[start]
    label = ANSWER_LABEL.match(first.text) or HINT_LABEL.match(first.text) or NOTE_LABEL.match(first.text)
    is_answer = not (HINT_LABEL.match(first.text) or NOTE_LABEL.match(first.text))
    is_short = first.kind == "table" or (
        first.kind == "text" and label and after(label) and not (asked and is_answer)
    )
    for index in range(start + 1, len(pieces)):
        piece = pieces[index]
        if is_short and (piece.joint == PARAGRAPH or not is_answer):
            return index
        if not is_answer and (ANSWER_LABEL.match(piece.text) or HINT_LABEL.match(piece.text)):
            return index
        if piece.role:
            continue
        if piece.kind == "heading" and piece.level <= (first.level or 6) and not EXPLAINS.match(piece.text):
            return index
        if piece.kind == "text" and _asks_anew(pieces, start, index):
            # A program just before a question belongs to it.
            return index - (
                pieces[index - 1].kind == "fence" and index - 1 > start + (not label or not after(label))
            )
    return len(pieces)


def _asks_anew(pieces: list[Piece], start: int, index: int) -> bool:
    """Tells a further question from a `Why?` in the explanation."""
    piece = pieces[index]
    if piece.marker and piece.depth <= pieces[start].depth - bool(pieces[start].marker):
        return True
    if not is_question(piece.text) or EXPLAINS.fullmatch(piece.text):
        return False
    coming = pieces[index + 1 : index + 12]
    answered = any(
        p.role == "answer" or ANSWER_LABEL.match(p.text) or SHORT_ANSWER.match(p.text) for p in coming
    )
    return answered or bool(QUESTION_LABEL.match(piece.text) or any(LETTER.match(p.text) for p in coming[:2]))

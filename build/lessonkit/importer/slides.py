"""Pieces are gathered into slides: between a deck's rules, or under a lesson's headings."""

import re
from dataclasses import dataclass, field, replace

from lessonkit.importer.directives import LOOKS
from lessonkit.importer.pieces import HARD_BREAK, SOFT_BREAK, Leftovers, Piece, Role, literal, plain
from lessonkit.importer.wording import (
    ANSWER_LABEL,
    LETTER,
    MINUTES,
    QUESTION_LABEL,
    TICKS,
    is_bold,
    is_question,
    role_of_name,
    role_of_title,
    stage_in,
)
from lessonkit.spec.models import STAGES, Stage

_MARP_ONLY = ("marp", "theme", "paginate", "headingDivider", "class", "backgroundColor")
_LESSON_KEYS = ("title", "subtitle", "description", "author", "lang", "math", "headingDivider")
_WRAPPED_LENGTH = 50


@dataclass(eq=False)
class Slide:
    line: int
    title: str = ""
    level: int = 0
    pieces: list[Piece] = field(default_factory=list)
    stage: Stage | None = None
    minutes: int = 0
    tags: list[str] = field(default_factory=list)
    role: Role = ""
    """Set if the whole slide is not for students."""

    @property
    def visible(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.role]

    @property
    def is_quiz(self) -> bool:
        return self.stage in ("predict", "check", "exit")

    @property
    def asks_questions(self) -> bool:
        return self.is_quiz or self.stage == "investigate"

    @property
    def sets_tasks(self) -> bool:
        return self.stage in ("modify", "make")


@dataclass
class Deck:
    settings: dict[str, str]
    is_marp: bool
    slides: list[Slide]


def split(pieces: list[Piece], leftovers: Leftovers) -> Deck:
    directives = [piece for piece in pieces if piece.kind == "directive"]
    settings: dict[str, str] = {}
    for piece in directives:
        if piece.info in _LESSON_KEYS and piece.info not in settings:
            settings[piece.info] = piece.text
        elif piece.text and piece.info not in (*LOOKS, "class", "headingDivider", "math"):
            leftovers.keep(
                piece.line, piece.info, " ".join(re.sub(r"</?(?:span|b|i)\b[^<>]*>", " ", piece.text).split())
            )
    is_marp = any(piece.info in _MARP_ONLY for piece in directives)
    dividers = _dividers(settings.get("headingDivider", ""), is_marp, pieces)
    slides = [Slide(1)]
    for piece in pieces:
        divides = piece.kind == "heading" and piece.level in dividers
        divides = divides and not (piece.role or piece.depth or piece.quoted or piece.column)
        if piece.kind == "break" or (divides and (slides[-1].title or slides[-1].visible)):
            slides.append(Slide(piece.line))
        _add(piece, slides[-1], is_marp)
    slides = [slide for slide in slides if slide.title or slide.pieces or slide.tags]
    _pass_roles_down(slides, is_marp)
    return Deck(settings, is_marp, slides)


def _dividers(setting: str, is_marp: bool, pieces: list[Piece]) -> set[int]:
    """The levels of heading that start a slide."""
    if levels := [int(digit) for digit in re.findall("[1-6]", setting)]:
        return set(levels) if setting[0] in "[-" else set(range(1, levels[0] + 1))
    if is_marp:
        return set()
    return {1, 2} if sum(piece.kind == "break" for piece in pieces) > 1 else {1, 2, 3}


def _add(piece: Piece, slide: Slide, is_marp: bool) -> None:
    if piece.kind == "directive" and piece.info == "class":
        slide.role = slide.role or ("" if (role := role_of_name(piece.text)) == "hint" else role)
        slide.stage = slide.stage or next(
            (stage for stage in STAGES if stage in re.split(r"[\s,-]+", piece.text)), None
        )
    elif piece.kind == "badge" and piece.text.lower() in ("output", "error"):
        slide.pieces.append(replace(piece, kind="text"))
    elif piece.kind == "badge" and not piece.role:
        _take_badge(literal(piece.text), slide)
    elif piece.kind == "heading" and not (slide.title or piece.role or piece.column or _has_content(slide)):
        _take_title(piece, slide)
    elif piece.kind in ("break", "directive") or not (piece.text.strip() or piece.kind == "image"):
        return
    elif slide.pieces and _is_wrapped(slide.pieces[-1], piece, is_marp):
        slide.pieces[-1].text += "\n" + piece.text
    else:
        if piece.joint == SOFT_BREAK and (is_marp or _opens_its_own_line(piece.text)):
            piece.joint = HARD_BREAK
        slide.pieces.append(piece)


def _has_content(slide: Slide) -> bool:
    return any(piece.kind != "image" for piece in slide.visible)


def _take_title(piece: Piece, slide: Slide) -> None:
    title = literal(piece.text)
    slide.line, slide.level = piece.line, piece.level
    slide.role = slide.role or role_of_title(title)
    timed = MINUTES.search(title)
    if timed and int(timed[1]) and not slide.role and re.search(r"[(\[|·—–⏱-]\W*$", title[: timed.start(1)]):
        slide.minutes = int(timed[1])
        title = f"{title[: timed.start()].rstrip(' |·—–-')} {title[timed.end() :]}".strip()
    stage, slide.title = (None, title) if slide.role else stage_in(title)
    slide.stage = stage or slide.stage


def _take_badge(words: str, slide: Slide) -> None:
    bare = re.sub(r"^\W+|\W+$", "", words).lower()
    if (timed := MINUTES.fullmatch(bare)) and int(timed[1]):
        slide.minutes = int(timed[1])
    elif role := role_of_title(words):
        slide.role = role
        slide.pieces.append(Piece("heading", words, slide.line, level=6))
    elif bare:
        slide.stage = stage_in(words)[0] or slide.stage
        slide.tags += [] if bare in STAGES else [words]


def _opens_its_own_line(text: str) -> bool:
    return bool(
        LETTER.match(text) or ANSWER_LABEL.match(text) or QUESTION_LABEL.match(text) or text[0] in TICKS
    )


def _is_wrapped(before: Piece, piece: Piece, is_marp: bool) -> bool:
    """Whether a new line is only where the author's editor ran out of room."""
    if (
        piece.joint != SOFT_BREAK
        or (before.kind, before.role) != ("text", piece.role)
        or piece.kind != "text"
    ):
        return False
    last = before.text[before.text.rfind("\n") + 1 :]
    if (
        _opens_its_own_line(piece.text)
        or is_bold(last)
        or is_question(last)
        or re.match(r"\W*\w+\W*:", piece.text)
    ):
        return False
    if is_marp:
        return len(last) >= _WRAPPED_LENGTH and piece.text[0].islower()
    return not plain(last).endswith((".", ":", "!")) and not (LETTER.match(last) and piece.text[0] in "*_")


def _pass_roles_down(slides: list[Slide], is_marp: bool) -> None:
    """What stands under a heading such as `Answers` is an answer too."""
    section: Slide | None = None
    for slide in slides:
        if section and slide.level > section.level:
            slide.role = section.role
        else:
            section = slide if slide.role and slide.level and not (is_marp and slide.visible) else None

"""Gathers pieces into slides: between a deck's rules, or under a document's headings."""

import re
from dataclasses import dataclass, field

from lessonkit.importer.pieces import Break, Listing, Piece, Role
from lessonkit.importer.prose import literal, plain
from lessonkit.importer.wording import EXPLAINS, is_question, role_of_name, role_of_title, stage_in
from lessonkit.spec.models import STAGES, Stage

LONGEST_BADGE = 30
_MINUTES = re.compile(r"(?i)\s*(?:^|[(\[|·—–⏱-]|(?-i:(?<=[A-Z]{2}) ))\W*([1-9]\d{0,2})\s*min(?:ute)?s?\W*$")


@dataclass(eq=False)
class Slide:
    opening: Piece
    stage: Stage | None = None
    title: str = ""
    level: int = 0
    """Of the heading that gave its title."""
    pieces: list[Piece] = field(default_factory=list)
    minutes: int = 0
    tags: list[str] = field(default_factory=list)
    role: Role = ""

    @property
    def visible(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.role]

    @property
    def programs(self) -> list[Listing]:
        return [piece for piece in self.visible if isinstance(piece, Listing)]

    @property
    def is_inset(self) -> bool:
        """Tells whether it is a box in a section, which goes on after it."""
        return self.opening.info in ("exercise", "inset")

    @property
    def questions(self) -> set[str]:
        texts = [self.title, *(piece.text for piece in self.visible if piece.is_words)]
        return {plain(text) for text in texts if is_question(text) and not EXPLAINS.fullmatch(text)}

    @property
    def asks(self) -> bool:
        """Tells whether it leaves students something to answer or to do."""
        return self.stage not in (None, "slide", "run") or bool(self.questions)


def split(pieces: list[Piece], divider: str, is_marp: bool) -> list[Slide]:
    """Takes Marp's `headingDivider`: the deepest heading that starts a slide, or a list of levels."""
    if not (divider or is_marp):
        divider = "2" if sum(piece.info == "rule" for piece in pieces) > 1 else "3"
    digits = [int(digit) for digit in re.findall("[1-6]", divider)]
    levels = range(1, digits[0] + 1) if divider.isdigit() and digits else digits
    slides, lasting = [Slide(Break())], Piece("class")
    for piece in pieces:
        divides = piece.kind == "heading" and piece.level in levels and not piece.role
        is_begun = slides[-1].title or any(each.role != "note" for each in slides[-1].pieces[-9:])
        if isinstance(piece, Break) or (divides and is_begun):
            slides.append(Slide(piece, "make" if piece.info == "exercise" else None))
        lasting = piece if piece.info == "lasting" else lasting  # Marp's `class` holds until the next one.
        if not isinstance(piece, Break):
            _add(lasting, slides[-1])
            _add(piece, slides[-1])
    _mark_hidden(slides, is_sectioned=bool(levels))
    return [slide for slide in slides if slide.title or slide.pieces]


def _add(piece: Piece, slide: Slide) -> None:
    if piece.kind == "class":
        role = "folded" if piece.text.endswith("folded") else role_of_name(piece.text)
        slide.role = slide.role or ("note" if role == "folded" else "" if role == "hint" else role)
        slide.stage = slide.stage or next((s for s in STAGES if s in re.split(r"[\s,-]+", piece.text)), None)
    elif piece.kind == "heading" and not (slide.title or piece.role or piece.quoted) and _take_badges(slide):
        slide.title, slide.level = _read_label(piece.text, slide), piece.level
    elif piece.text or piece.kind in ("picture", "pause"):
        slide.pieces.append(piece)


def _take_badges(slide: Slide) -> bool:
    """Makes tags of the short lines above a heading. Tells whether no more than that stood there."""
    above = [piece for piece in slide.visible if piece.kind != "picture"]
    if len(above) > 2 or any(p.kind != "text" or p.marker or len(p.text) > LONGEST_BADGE for p in above):
        return False
    for badge in above:
        slide.pieces.remove(badge)
        slide.role = slide.role or role_of_title(badge.text, False)
        if re.sub(r"\W", "", words := _read_label(badge.text, slide)).lower() not in ("", *STAGES):
            slide.tags.append(words)
    return True


def _read_label(markdown: str, slide: Slide) -> str:
    """Takes the stage and the minutes from a title or a badge, and gives the rest."""
    if timed := _MINUTES.search(words := literal(markdown)):
        slide.minutes = int(timed[1])
    stage, words = stage_in(_MINUTES.sub("", words))
    slide.stage = slide.stage if slide.is_inset else stage or slide.stage
    return words


def _mark_hidden(slides: list[Slide], *, is_sectioned: bool) -> None:
    """Hides the slides whose titles say that they are answers or notes, and the sections under these."""
    section, was_asked = None, False
    for slide in slides:
        slide.role = slide.role or role_of_title(slide.title, was_asked and not slide.is_inset)
        if section and (slide.level > section.level or (is_sectioned and not slide.level)):
            slide.role = section.role
        else:
            section = slide if slide.role and slide.level and (is_sectioned or not slide.visible) else None
        was_asked = was_asked or slide.asks

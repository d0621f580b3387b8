"""Hides what the source marks in words as an answer, a hint or a note, on a slide or as a whole slide."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lessonkit.importer.pieces import Listing, Piece, Remarks, Role
from lessonkit.importer.prose import plain
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import (
    ANSWER_LABEL,
    ANSWER_WITHIN,
    EXPLAINS,
    LETTER,
    OWN_LINE,
    REPLY,
    TELLING_COMMENT,
    TICK,
    after,
    is_question,
    label_of,
    role_of_title,
    words_in,
)
from lessonkit.languages.python.source import remarks_in, split_comments

_TELLS = re.compile(r"# =>|\b(?:[Ii]t prints|should (?:see|get))\b")
_SAYS_NOTHING = words_in(
    "answer answers solution solutions reveal the to key output result why what happened"
)


def hide_labelled(slide: Slide) -> None:
    """Gives each label's role to the pieces from it to where it ends."""
    slide.pieces = [line for piece in slide.pieces for line in _lines(piece)]
    asks, visible = slide.asks, slide.visible
    opener: Piece | None = None
    for index, piece in enumerate(visible):
        if role := _role(piece, visible[index + 1 : index + 2], asks):
            opener, piece.role = piece, role
        elif opener and not _ends(opener, visible[index : index + 12], asks):
            piece.role = opener.role
        else:
            opener = None
    for piece in slide.pieces if asks else ():
        if piece.role == "folded" or (piece.role == "note" and ANSWER_LABEL.match(piece.text)):
            piece.is_spoken = piece.role == "note"
            piece.role = "answer"
    for piece in slide.visible if asks else ():
        if isinstance(piece, Listing):
            slide.pieces += _take_telling_comments(piece)


def _take_telling_comments(program: Listing) -> list[Piece]:
    """Removes comments such as `# prints 6`, and gives the code with them as a note.

    Those that are claims stay, since the build withholds them.
    """
    original = program.text
    for remark in filter(TELLING_COMMENT.match, remarks_in(split_comments(original)[0])):
        program.text = re.sub(rf"(?m)[ \t]*{re.escape(remark)}$", "", program.text).rstrip()
    return [Piece("fence", original, program.line, "text", role="note")] if program.text != original else []


def _lines(piece: Piece) -> Iterator[Piece]:
    """Gives a piece of its own to each option or label that shares a paragraph."""
    if piece.kind != "text":
        yield piece
        return
    for index, text in enumerate(OWN_LINE.split(piece.text)):
        if re.fullmatch(r"(?i)\W*(?:options|choices)\W*", text):
            continue
        line = replace(piece, text=text, marker="" if index else piece.marker)
        found = next((found for found in ANSWER_WITHIN.finditer(text) if found["answer"] is not None), None)
        if (
            found
            and not (piece.role or label_of(text))
            and plain(head := text[: found.start()].rstrip(" -—–"))
        ):
            bold = "**" if head.count("**") % 2 else ""
            yield replace(line, text=head + bold)
            tail = re.sub(r"\A\((.*)\)\Z", r"\1", text[found.start() :])
            line = replace(line, text=bold + tail, marker="", role="answer")
        yield line


def _role(piece: Piece, following: list[Piece], asks: bool) -> Role:
    if piece.kind == "block":
        head, *rows = (line.split("|") for line in piece.text.split("\n"))
        columns = [number for number, cell in enumerate(head) if role_of_title(cell, True) == "answer"]
        cells = [cell for row in rows[1:] for number, cell in enumerate(row) if number in columns]
        return "answer" if "".join(cells).strip("\\_.?… ") else ""
    if not piece.is_words or (not asks and EXPLAINS.match(piece.text)):
        return ""
    if piece.kind == "heading":
        return role_of_title(piece.text, asks)
    if label := label_of(piece.text):
        role, rest = label
        is_space = re.fullmatch(r"[\\_.… ]{3,}", rest)
        return "" if is_space or (role == "hint" and not asks) else role
    reply = REPLY.match(piece.text) if asks and not piece.marker else None
    is_option = reply and any(LETTER.match(text) for text in (after(reply), *(p.text for p in following)))
    return "answer" if reply and not is_option else ""


def _ends(opener: Piece, coming: list[Piece], asks: bool) -> bool:
    """Tells whether what a label opened stops before the first of the coming pieces."""
    piece, label = coming[0], label_of(opener.text)
    has_its_words = opener.kind == "text" and label and label[1]
    if opener.kind == "block" or (has_its_words and not (asks and opener.role == "answer")):
        return True
    if piece.kind == "heading":
        return piece.level <= (opener.level or 6) and not EXPLAINS.match(piece.text)
    if piece.marker and piece.depth <= (opener.depth - 1 if opener.marker else opener.depth):
        return True
    if isinstance(piece, Listing) and has_its_words and coming[1:]:
        piece = coming[1]  # A program just before a question belongs to it.
    # A further question has options or an answer, and a `Why?` in the explanation has neither.
    goes_on = any(start.match(other.text) for other in coming[1:] for start in (ANSWER_LABEL, REPLY, LETTER))
    return piece.is_words and is_question(piece.text) and goes_on and not EXPLAINS.fullmatch(piece.text)


def fold_answers(slides: list[Slide], remarks: Remarks) -> list[Slide]:
    """Moves what is hidden to the slide that it answers, and drops the slides that this empties."""
    kept: list[Slide] = []
    exercises = {slide.opening.label: slide for slide in slides if slide.opening.label}
    for slide in slides:
        for piece in [piece for piece in slide.pieces if exercises.get(piece.label, slide) is not slide]:
            slide.pieces.remove(piece)
            exercises[piece.label].pieces.append(piece)
        follows_a_box = kept and kept[-1].is_inset and not (slide.title or slide.is_inset)
        while follows_a_box and slide.pieces and slide.pieces[0].role:
            kept[-1].pieces.append(slide.pieces.pop(0))
        if slide.role and not kept:
            kept.append(Slide(slide.opening))
        if not slide.role and kept and _reveals(kept[-1], slide):
            slide.role = "answer"
            remarks.warn(slide.opening.line, "this slide is taken for the answer to the one before it")
        if slide.role:
            _fold(kept[-1], slide)
        elif slide.title or slide.pieces:
            kept.append(slide)
    return kept


def _reveals(asking: Slide, slide: Slide) -> bool:
    """Tells whether a slide holds only answers, explains, repeats the question or shows the result."""
    content = [piece for piece in slide.pieces if piece.role != "note" and piece.kind != "picture"]
    if not asking.asks or asking.is_inset or slide.is_inset or slide.stage not in (None, "run", asking.stage):
        return False
    if EXPLAINS.fullmatch(slide.title):
        return True
    if not set(map(_identity, slide.programs)) <= set(map(_identity, asking.programs)):
        return False
    if slide.questions:
        return slide.questions <= asking.questions
    marks = [piece.role == "answer" or re.match(TICK, piece.text) for piece in content]
    if any(marks) and (all(marks) or slide.title == asking.title):
        return True
    tells = any(piece.info in ("output", "text") or _TELLS.search(piece.text) for piece in content)
    is_unshown = any(program.results != "shown" for program in asking.programs)
    return tells and is_unshown and asking.stage not in ("modify", "make")


def _fold(asking: Slide, slide: Slide) -> None:
    asking.minutes += slide.minutes
    known = _SAYS_NOTHING | words_in(f"{asking.title} {asking.stage} {slide.stage}") - {"true", "false"}
    headings = [Piece("heading", words, slide.opening.line) for words in (*slide.tags, slide.title)]
    shown = {_identity(piece): piece for piece in asking.visible}
    for piece in [heading for heading in headings if words_in(heading.text) - known] + slide.pieces:
        same = shown.get(_identity(piece))
        if isinstance(same, Listing) and same.text != piece.text:
            same.text, same.results = piece.text, "hidden"  # It has gained `# =>` comments.
        elif not same or (piece.kind == "text" and not is_question(piece.text)):
            piece.role = piece.role if piece.role == "note" else slide.role
            asking.pieces.append(piece)


def _identity(piece: Piece) -> tuple[str, str]:
    return piece.info, split_comments(piece.text)[0] if isinstance(piece, Listing) else piece.text

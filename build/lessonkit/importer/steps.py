"""A step's keys."""

import re
from dataclasses import replace

from lessonkit.importer.answers import hint_texts, is_caption, question_keys
from lessonkit.importer.drafts import StepDraft
from lessonkit.importer.emit import Keys
from lessonkit.importer.pieces import HARD_BREAK, PARAGRAPH, Leftovers, Piece, literal, markdown_of
from lessonkit.importer.programs import program_keys, take_telling_comments
from lessonkit.importer.reveals import predicts
from lessonkit.spec.models import Stage


def step_keys(draft: StepDraft, title: str, leftovers: Leftovers) -> Keys:
    slide, listing = draft.slide, draft.listing
    questions = [question_keys(ask, listing, leftovers) for ask in draft.asks]
    stage = _stage(draft, questions)
    hides = stage == "predict" or any(question["answer_from"] != "author" for question in questions)
    notes = [piece for piece in draft.hidden if piece.role == "note"]
    notes += take_telling_comments(listing) if listing and hides else []
    for question in questions:
        is_vote = question["options"] and not question["answer"]
        if question["answer_from"] == ("output" if stage == "predict" else "author") and not (
            is_vote and stage != "predict"
        ):
            del question["answer_from"]
    hints = [piece for piece in draft.hidden if piece.role == "hint"]
    tasks = _tasks(draft, title, hints) if stage in ("modify", "make") else []
    draft.pieces += [] if tasks else hints
    if unplaced := [piece for piece in draft.hidden if piece.role == "answer" and not is_caption(piece)]:
        if not draft.solution:
            advice = "If students should read it, move it to `text`, or to a question's `answer`."
            leftovers.warn(unplaced[0].line, "this looks like an answer, so it is in `notes`", advice)
        notes += unplaced
    return {
        stage: title,
        "minutes": slide.minutes if draft.is_first else 0,
        "tags": slide.tags if draft.is_first else [],
        **_content(draft),
        "callout": draft.callout,
        **(questions[0] if len(questions) == 1 else {"questions": questions}),
        "tasks": tasks,
        "notes": markdown_of(replace(p, joint=PARAGRAPH) if p.joint == HARD_BREAK else p for p in notes),
    }


def _stage(draft: StepDraft, questions: list[Keys]) -> Stage:
    """Only `predict` keeps back an output that no answer is taken from."""
    slide, listing = draft.slide, draft.listing
    proven = any(question["answer_from"] != "author" for question in questions)
    if listing:
        shown = bool(listing.stated_in) and not any(piece.role for piece in listing.stated_in)
        is_secret = not shown and bool(listing.stated_in or questions or predicts(slide))
        if (is_secret and not proven) or (proven and slide.stage is None):
            return "predict"
    return slide.stage or ("check" if questions else "slide")


def _content(draft: StepDraft) -> Keys:
    listing = draft.listing
    pieces = [piece for piece in draft.pieces if not listing or piece is not listing.piece]
    keys: Keys = {"text": ""}
    images = [piece for piece in pieces if piece.kind == "image"]
    if len(images) == 1:
        pieces.remove(images[0])
        keys |= {"image": images[0].info, "alt": images[0].text}
    keys["text"] = markdown_of(pieces)
    keys["columns"] = [_column(column) for column in draft.columns]
    return keys | (program_keys(listing) if listing else {})


def _column(column: StepDraft) -> Keys:
    title = literal(column.pieces.pop(0).text) if column.pieces[0].kind == "heading" else ""
    return {"title": title, **_content(column)}


def _tasks(draft: StepDraft, title: str, hints: list[Piece]) -> list[Keys]:
    """The items of a plain numbered list or, where there is a solution or a hint, all the prose."""
    items = [piece for piece in draft.pieces if piece.depth]
    if items and all(
        piece.kind == "text" and re.match(r"\d", piece.marker) and piece.depth == 1 for piece in items
    ):
        groups = [[replace(piece, marker="", depth=0)] for piece in items]
    elif draft.solution or hints:
        items = [piece for piece in draft.pieces if piece.kind in ("text", "table")]
        groups = [items]
    else:
        return []
    draft.pieces = [piece for piece in draft.pieces if piece not in items]
    tasks: list[Keys] = [{"do": markdown_of(group) or title} for group in groups]
    tasks[-1]["hints"] = hint_texts(hints)
    if draft.solution:
        tasks[-1]["solution"] = program_keys(draft.solution)
    return tasks

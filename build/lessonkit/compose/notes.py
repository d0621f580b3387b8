"""Lowers the keys that are for the teacher alone."""

from typing import Literal

from lessonkit.compose.context import Context
from lessonkit.compose.flatten import bold
from lessonkit.compose.spans import visible
from lessonkit.document import blocks as b
from lessonkit.document.inline import Span
from lessonkit.prove.script import Script
from lessonkit.spec.models import Step, Stuck

_KINDS: tuple[Literal["notes", "support", "extend"], ...] = ("notes", "support", "extend")


def notes(step: Step, proofs: list[Script | None], context: Context) -> list[b.Block]:
    """`proofs` holds the code of each `stuck` entry."""
    written = [b.Note(kind, context.private.blocks(getattr(step, kind))) for kind in _KINDS]
    stuck = [_stuck(entry, script, context) for entry, script in zip(step.stuck, proofs, strict=True)]
    return [note for note in (*written, *stuck) if note.blocks]


def _stuck(entry: Stuck, script: Script | None, context: Context) -> b.Note:
    symptom, more = context.private.opening(entry.symptom)
    blocks = [*[b.Paragraph(bold(symptom))] * bool(symptom), *more]
    # Code that runs is there as proof, and the symptom already says what it shows.
    if script and script.shown_only:
        blocks.append(b.Code(visible(script.source), script.language))
    for label, words in ("stuck_ask", entry.ask), ("stuck_fix", entry.fix):
        if words:
            text, more = context.private.opening(words)
            blocks += [b.Paragraph((Span(f"{context.labels[label]}: ", italic=True), *text)), *more]
    return b.Note("stuck", tuple(blocks))

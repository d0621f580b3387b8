"""What makes slides.html live: Run, the timer, and in the teacher's deck clickable answers and traces."""

from collections.abc import Iterable, Iterator
from typing import Any

from lessonkit.document import blocks as b
from lessonkit.document.lesson import Section
from lessonkit.formats.payload import payload
from lessonkit.formats.programs import carried_over, questions_of, starter, trace_of
from lessonkit.formats.shared.view import View
from lessonkit.layout import geometry
from lessonkit.layout.slides import Box, Listing, Options, Piece, Prompt, Slide


def deck_extras(view: View) -> str:
    """Return HTML for the end of marp-cli's page. web/shared/types.js describes its data."""
    edition = view.edition
    steps = {
        id(section): _Step(view, number, section, carried)
        for number, (section, carried) in enumerate(zip(edition.sections, carried_over(edition), strict=True))
    }
    slides = [steps[id(slide.section)].slide(slide) if slide.section else None for slide in view.slides]
    page = {
        "slides": slides,
        "answers": {number: answer for step in steps.values() for number, answer in step.answers.items()},
    }
    programs = [program for step in steps.values() for program in step.programs]
    return view.render("live/deck.html.j2", geometry=geometry, payload=payload(view, "deck", programs, page))


class _Step:
    """Describes one section's slides, and gathers the programs and answers that they refer to."""

    def __init__(self, view: View, number: int, section: Section, carried: b.Runnable | None) -> None:
        self._view, self._number, self._carried = view, number, carried
        self._tasks = {task.number: task for task in b.walk(section.blocks) if isinstance(task, b.Task)}
        self._questions = {
            it.question.number: it for it in questions_of(section) if it.answer and it.answer.key
        }
        self.programs: list[b.Runnable] = []
        self.answers: dict[int, dict[str, Any]] = {}

    def slide(self, slide: Slide) -> dict[str, Any]:
        pieces = list(_pieces(box for region in slide.body.regions for box in region.boxes))
        listed = [piece.code for piece in pieces if isinstance(piece, Listing)]
        shown = [code.runnable for code in listed if code.runnable]
        sources = {program.source for program in shown}
        unlisted = [it for it in self._starters(slide, pieces) if it.source not in sources][:1]
        self.programs += shown + unlisted
        for piece in pieces:
            if isinstance(piece, Options):
                self._answer(piece.question)
        return {
            "step": self._number,
            "stage": slide.stage,
            "top": round(geometry.TITLE_TOP + slide.title_height),
            "starter": unlisted[0].id if unlisted else None,
            "listings": [self._listing(slide, code) for code in listed],
        }

    def _starters(self, slide: Slide, pieces: list[Piece]) -> Iterator[b.Runnable]:
        if self._carried:
            yield self._carried
        tasks = [piece.number for piece in pieces if isinstance(piece, Prompt) and piece.of == "task"]
        for number in tasks if slide.kind == "content" else ():
            if program := starter(self._tasks[number]):
                yield program

    def _listing(self, slide: Slide, code: b.Code) -> dict[str, int | None]:
        """Find the questions that make this code a bug hunt, or let it be stepped through."""
        hunt = trace = None
        for number, (question, answer, about) in self._questions.items():
            if answer and about and about.source == code.source:
                if question.response == "line" and slide.kind == "content":
                    hunt = self._answer(number)
                if answer.moments:
                    trace = self._answer(number)
        return {"hunt": hunt, "trace": trace}

    def _answer(self, number: int) -> int | None:
        asked = self._questions.get(number)
        if asked and asked.answer and number not in self.answers:
            self.answers[number] = {
                "key": asked.answer.key,
                "why": self._view.render("live/why.html.j2", answer=asked.answer).strip(),
                "trace": trace_of(asked),
            }
        return number if asked else None


def _pieces(boxes: Iterable[Box]) -> Iterator[Piece]:
    for box in boxes:
        yield box.piece
        for stack in box.stacks:
            yield from _pieces(stack)

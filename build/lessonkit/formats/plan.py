"""The lesson plan: what the teacher holds."""

from collections import defaultdict
from dataclasses import dataclass

from lessonkit.document import blocks as b
from lessonkit.document.lesson import Section
from lessonkit.formats.shared.paper import on_paper
from lessonkit.formats.shared.products import Pdf
from lessonkit.formats.shared.view import View


@dataclass(frozen=True, slots=True)
class TimelineRow:
    """One section's place in the lesson. Each range is as shown, such as `4–6`, or empty."""

    section: Section
    time: str
    """Minutes since the lesson began."""
    slides: str
    questions: str
    tasks: str
    """The numbers that it has on the handout."""
    blocks: tuple[b.Block, ...]
    """Its questions, tasks, answers and notes."""


def timeline(view: View) -> list[TimelineRow]:
    # By identity, because two steps can be equal.
    slides = defaultdict(list)
    for number, slide in enumerate(view.slides, start=1):
        slides[id(slide.section)].append(number)
    rows, clock = [], 0
    for section in view.edition.sections:
        start, clock = clock, clock + (section.minutes or 0)
        printed = list(b.walk(section.blocks)) if section.on_handout else []
        rows.append(
            TimelineRow(
                section,
                _range([start, clock]) if section.minutes else "",
                _range(slides[id(section)]),
                _range([block.number for block in printed if isinstance(block, b.Question)]),
                _range([block.number for block in printed if isinstance(block, b.Task)]),
                _for_teacher(section.blocks),
            )
        )
    return rows


def _range(numbers: list[int]) -> str:
    return f"{numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else "".join(map(str, numbers))


def _for_teacher(blocks: tuple[b.Block, ...]) -> tuple[b.Block, ...]:
    found: list[b.Block] = []
    for block in blocks:
        if isinstance(block, b.Columns | b.Column):
            found += _for_teacher(block.blocks)
        elif isinstance(block, b.Question | b.Task | b.Answer | b.Note):
            found.append(block)
    return tuple(found)


def plan_pdf(view: View) -> Pdf:
    return Pdf(view.page("print/plan.html.j2", timeline=timeline(view), **on_paper(view)))

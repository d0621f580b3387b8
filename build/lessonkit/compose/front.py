"""Lowers a lesson's front matter."""

from collections.abc import Iterable

from lessonkit.compose import content
from lessonkit.compose.context import Context
from lessonkit.compose.flatten import bold
from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, literal, plain
from lessonkit.document.lesson import Cover, Section
from lessonkit.prove.findings import Findings
from lessonkit.spec.models import Lesson


def cover(name: str, context: Context) -> Cover:
    lesson, prose = context.lesson, context.prose
    title, subtitle = (plain(content.heading(text, prose)) for text in (lesson.title, lesson.subtitle))
    return Cover(name, title, subtitle, prose.inline(lesson.goal), lesson.minutes, lesson.title.at)


def preface(context: Context) -> tuple[b.Block, ...]:
    prepare, prose = context.lesson.prepare, context.private
    blocks = prose.blocks(prepare[0]) if len(prepare) == 1 else _bullets(map(prose.inline, prepare))
    return (b.Note("prepare", blocks),) if blocks else ()


def opening(goal: Inline, context: Context) -> list[Section]:
    criteria = _bullets(map(context.prose.inline, context.lesson.criteria))
    # A goal such as "work out a fare" is the end of a sentence.
    lead = literal(f"{context.labels['goal_lead']} " if plain(goal)[:1].islower() else "")
    blocks = (*[b.Paragraph(bold(lead + goal))] * bool(goal), *criteria)
    return _section("goal", "goal" if goal else "criteria", blocks, context)


def closing(context: Context) -> list[Section]:
    lesson, prose = context.lesson, context.prose
    words = tuple(
        (bold(content.heading(term, prose)), prose.inline(text)) for term, text in lesson.vocabulary.items()
    )
    lists = {
        "links": _bullets(content.link_text(link, context) for link in lesson.links),
        "standards": _bullets(map(prose.inline, lesson.standards)),
        "credits": _bullets(map(prose.inline, lesson.credits)),
    }
    about = tuple(
        block
        for key, items in lists.items()
        if items
        for block in (b.Heading(literal(context.labels[f"about_{key}"])), *items)
    )
    return [
        *_section("vocabulary", "vocabulary", (b.Table((), words),) if words else (), context),
        *_section("about", next((key for key in lists if lists[key]), ""), about, context),
    ]


def _bullets(items: Iterable[Inline]) -> tuple[b.Block, ...]:
    made = tuple(b.Item(text) for text in items if text)
    return (b.Bullets(made),) if made else ()


def _section(stage: str, key: str, blocks: tuple[b.Block, ...], context: Context) -> list[Section]:
    return (
        [Section(stage, literal(context.labels[stage]), blocks, context.lesson.at_key(key))] if blocks else []
    )


def warn_of_timings(lesson: Lesson, findings: Findings) -> None:
    """Steps with no minutes of their own may take whatever time is left."""
    timed = [step.minutes for step in lesson.steps if step.minutes]
    total = sum(timed)
    if lesson.minutes and (
        total > lesson.minutes or (total < lesson.minutes and len(timed) == len(lesson.steps))
    ):
        message = f"the lesson has {lesson.minutes} minutes, but its steps add up to {total}"
        findings.warn(
            lesson.at_key("minutes"), message, f"Write `minutes: {total}`, or change the steps' minutes."
        )

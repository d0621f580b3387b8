"""Lowers a step to a `Section`."""

from dataclasses import replace

from lessonkit.compose import content, programs
from lessonkit.compose.asking import Asking, finished
from lessonkit.compose.context import Context
from lessonkit.compose.fences import order_fences
from lessonkit.compose.files import CODE
from lessonkit.compose.leaks import note_seen, repeats_a_question, warn_if_seen, warn_of_leaks
from lessonkit.compose.notes import notes
from lessonkit.compose.prose import Prose
from lessonkit.compose.tasks import TaskPlan
from lessonkit.document import blocks as b
from lessonkit.document.lesson import Section
from lessonkit.prove.names import slug
from lessonkit.prove.script import Script
from lessonkit.spec.models import Column, Step


class StepPlan:
    """Making one adds its programs to the lab. `order` asks for further runs; `lower` uses the results."""

    def __init__(self, step: Step, context: Context) -> None:
        self._step, self._context = step, context
        self._columns = [self._add(column) for column in step.columns]
        self.script = self._add(step)
        self._asking = Asking(step, self.script, context)
        self._tasks = [TaskPlan(task, context) for task in step.tasks]
        self._stuck = [context.lab.add(entry, "stuck") for entry in step.stuck]
        for script in filter(None, self._stuck):
            script.secret = "the teacher's code for a student who is stuck"
            script.follows_cells = True

    def _add(self, spec: Step | Column) -> Script | None:
        script = self._context.lab.add(spec, slug(spec.title or self._step.title))
        if script and script.source:
            script.public, script.withheld = True, self._step.stage == "predict"
            script.echo = self._context.lesson.notebook and not script.shown_only
        return script

    def order(self, last_cell: Script | None) -> None:
        """`last_cell` is the notebook as it stands before this step."""
        context = self._context
        for script in *self._columns, self.script:
            context.files.order(script)
        if self._asking.exercise:
            self._asking.exercise.order(last_cell)
        for task in self._tasks:
            task.order()
        first = self.script if self.script and not self.script.shown_only else last_cell
        order_fences(self._step, first, context.lesson.maths, context.lab)

    @property
    def last_cell(self) -> Script | None:
        scripts = (self.script, *reversed(self._columns))
        return next((script for script in scripts if script and script.echo and script.public), None)

    def lower(self) -> Section:
        step, context = self._step, self._context
        withheld: list[b.Block] = []
        prose = replace(context.prose, withheld=withheld) if self._asking.hides_results else context.prose
        title = content.heading(step.title, prose)
        blocks = [
            *content.tags(step, prose),
            *prose.blocks(step.text, markup=True),
            *content.picture(step, context),
        ]
        if step.columns:
            columns = zip(step.columns, self._columns, strict=True)
            blocks.append(b.Columns(tuple(self._column(*column, prose, withheld) for column in columns)))
        blocks += content.cards(step.cards, prose) + content.cards(step.flow, prose, flow=True)
        blocks += self._program(step, self.script, withheld)
        blocks += content.callout(step.callout, prose) + content.link(step.link, context)
        drafts = self._asking.drafts()
        questions = finished(drafts, withheld, prose, context)
        warn_of_leaks(step, self.script, [b.Heading(title), *blocks], drafts, questions, context)
        own = self.script if self.script and self.script.public and self.script.runs else None
        tasks = [task.lower(own, step.stage) for task in self._tasks]
        if own and own.error is None and step.bug is None:
            context.latest = own
        blocks += [*questions, *tasks, *notes(step, self._stuck, context)]
        return Section(
            step.stage, title, tuple(blocks), step.title.at, step.minutes,
            on_slides=step.only != "handout", on_handout=step.only != "slides",
        )  # fmt: skip

    def _column(self, spec: Column, script: Script | None, prose: Prose, withheld: list[b.Block]) -> b.Column:
        title = content.heading(spec.title, prose)
        blocks = [*prose.blocks(spec.text, markup=True), *content.picture(spec, self._context)]
        blocks += self._program(spec, script, withheld)
        return b.Column((*[b.Heading(title)] * bool(title), *blocks))

    def _program(self, spec: Step | Column, script: Script | None, withheld: list[b.Block]) -> list[b.Block]:
        context = self._context
        if script is None or not script.source:
            return []
        script.withheld = script.withheld or repeats_a_question(script, context)
        results = programs.results(script, spec, context)
        if script.withheld:
            withheld += results if script.secret else [*programs.with_comments(script), *results]
        if script.secret:
            warn_if_seen(script, context)
            return []  # Its exercise shows it.
        highlight = programs.highlighted(spec.highlight, script, context.findings)
        code = programs.listing(
            script.shown, script, highlight, context.files.add(script, CODE) if script.runs else ""
        )
        note_seen(script, context)
        return [code] if script.withheld else [code, *results]

"""Lowers a task: its starter, hints, solution, tests and files."""

from dataclasses import replace

from lessonkit.compose import programs
from lessonkit.compose.context import Context
from lessonkit.compose.files import CODE, SOLUTIONS
from lessonkit.compose.leaks import warn_if_seen
from lessonkit.document import blocks as b
from lessonkit.document.blocks import TEST_SCRIPT
from lessonkit.document.inline import Inline, Span, plain
from lessonkit.prove.load import typed_lines
from lessonkit.prove.script import PYTHON, Script
from lessonkit.prove.source import words_in
from lessonkit.prove.trials import Trials
from lessonkit.spec.models import Program, Task


class TaskPlan:
    def __init__(self, task: Task, context: Context) -> None:
        self._task, self._context = task, context
        self._number = next(context.tasks)
        self._name = f"task_{self._number}"
        self._starter = self._add(task.starter, self._name)
        named = self._starter.name if self._starter else self._name
        self._solution = self._add(task.solution, f"{named}_solution")
        if self._starter:
            self._starter.public = self._starter.spare_input = True
        if self._solution:
            self._solution.secret = "a task's solution"
            if self._starter and not self._starter.input and "input" in words_in(self._starter.bare):
                self._starter.input = self._solution.input

    def _add(self, spec: Program | None, name: str) -> Script | None:
        if spec is None:
            return None
        script = self._context.lab.add(spec, name)
        if script is None or (spec.code is None and spec.file is None):
            self._context.findings.error(spec.at, "there is no program here", "Add `code` or `file`.")
            return None
        script.follows_cells = True
        if not script.input and self._task.tests and self._task.tests[0].input:
            script.input, script.spare_input = typed_lines(self._task.tests[0].input), True
        return script

    def order(self) -> None:
        starter, solution = self._starter, self._solution
        self._trials = Trials(self._task, starter, solution, self._context.lab)
        if not self._task.tests:
            for script in starter, solution:
                self._context.files.order(script)
            if starter and solution and starter.bare and _all_code(starter) == _all_code(solution):
                advice = "Leave students something to do, or remove `solution`."
                self._context.findings.error(starter.at, "the starter is the same as the solution", advice)

    def lower(self, own: Script | None, stage: str) -> b.Task:
        """`own` is the step's program, if students get it."""
        context, task = self._context, self._task
        text, more = context.prose.opening(task.do)
        tests = self._trials.prove(context.lab.judge)
        start = self._starter or own or context.latest
        blocks, path = [*more], ""
        if self._starter and task.starter:
            blocks.append(code := self._listing(self._starter, task.starter, CODE))
            path = code.file
        if tests and not path:
            path = self._first_file(own or (context.latest if stage == "modify" else None))
        if tests:
            context.files.add_tests(self._number, path, tests)
            blocks.append(b.Paragraph(self._how_to_test(path)))
        blocks += [b.Hint(context.prose.inline(hint)) for hint in task.hints]
        if self._solution and task.solution:
            warn_if_seen(self._solution, context)
            code = self._listing(self._solution, task.solution, SOLUTIONS)
            alt = context.private.filled(task.solution.alt) if task.solution.alt else plain(text)
            blocks.append(
                b.Solution((code, *programs.output(self._solution), *programs.figures(self._solution, alt)))
            )
            if tests:
                context.files.add_tests(self._number, code.file, tests)
        opens_with = programs.runnable(start) if start and start.language == PYTHON else None
        if opens_with and not self._starter:
            opens_with = replace(opens_with, id=f"task.{self._number}")
        return b.Task(self._number, text, tuple(blocks), tests, opens_with)

    def _listing(self, script: Script, spec: Program, folder: str) -> b.Code:
        file = self._context.files.add(script, folder) if script.language == PYTHON else ""
        highlight = programs.highlighted(spec.highlight, script, self._context.findings)
        return programs.listing(script.source, script, highlight, file)

    def _first_file(self, start: Script | None) -> str:
        """A file for the tests to run, where the task has no starter."""
        files, name = self._context.files, self._context.lab.names.take(self._name)
        if start:
            return files.add(start, CODE, name)
        return files.add_text(f"# {self._context.labels['file_write_here']}\n", CODE, name)

    def _how_to_test(self, path: str) -> Inline:
        labels = self._context.labels
        return (
            Span(f"{labels['task_file']}: "), Span(path.partition("/")[2], code=True),
            Span(f". {labels['task_tests']} "), Span(TEST_SCRIPT, code=True), Span("."),
        )  # fmt: skip


def _all_code(script: Script) -> list[str]:
    return [part.bare for part in (*script.setup, script)]

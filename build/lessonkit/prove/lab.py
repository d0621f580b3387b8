"""Gathers a lesson's programs, runs them in one batch, and proves their claims."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lessonkit.prove.claims import prove
from lessonkit.prove.data import data_files, lacks_packages
from lessonkit.prove.findings import Findings
from lessonkit.prove.judge import Judge
from lessonkit.prove.load import load
from lessonkit.prove.names import Names
from lessonkit.prove.script import Attempt, Script
from lessonkit.prove.source import imported_names
from lessonkit.prove.uses import find_id, in_turn, link
from lessonkit.prove.values import refuse_side_effects
from lessonkit.run.jobs import Cell, Job
from lessonkit.run.runner import Runner
from lessonkit.spec.models import Lesson, Program
from lessonkit.spec.values import Text


class Lab:
    """Use it in order: `add` the lesson's programs, `link` them, `order` further runs, `run`."""

    def __init__(self, lesson: Lesson, folder: Path, runner: Runner, findings: Findings) -> None:
        self._lesson, self._folder, self._runner, self._findings = lesson, folder, runner, findings
        self._ids: dict[str, Script] = {}
        self._jobs: list[tuple[Attempt, Job]] = []
        self._to_prove: list[Script] = []
        self._controls: list[tuple[Attempt, Attempt]] = []
        self.scripts: list[Script] = []
        self.files: dict[str, Path] = {}
        self.judge = Judge(findings, str(runner.interpreter.version))

    def add(self, spec: Program, name: str, *, id: Text | None = None) -> Script | None:
        script = load(spec, name, self._folder, self._findings)
        if script is None:
            self.judge.facts.update(dict.fromkeys(spec.facts))
            return None
        self.scripts.append(script)
        for key in filter(None, (id, spec.id)):
            if (first := self._ids.setdefault(key, script)) is not script:
                message = f"the code at line {first.at.line} already has the id `{key}`"
                self._findings.error(key.at, message, "Give each program an id of its own.")
        return script

    def setup_for(self, uses: Iterable[Text], first: Script | None) -> tuple[Script, ...]:
        """For code that is not one of the lesson's programs: `first`, if it runs, and then `uses`."""
        used = [first, *(find_id(name, self._ids, self._findings) for name in uses)]
        return in_turn(script for script in used if script and not script.shown_only)

    def link(self) -> None:
        lesson, findings = self._lesson, self._findings
        self.files = data_files(lesson.files, self.scripts, self._folder, findings)
        if len(self.files) < len(set(lesson.files)):
            self.judge.explained.add("FileNotFoundError")
        if lacks_packages(lesson.requires, self._runner.interpreter, findings):
            self.judge.explained.add("ModuleNotFoundError")
            findings.repeatable = False
        link(self.scripts, self._ids, findings)
        modules = imported_names("\n".join(script.source for script in self.scripts))
        self.names = Names([*modules, *lesson.requires], self.files)
        # Ids come first, since prose refers to their files by name.
        chosen = set(self._ids.values())
        for script in sorted(self.scripts, key=lambda s: (not s.public, s not in chosen and not s.file)):
            script.name = self.names.take(script.name)
        cells = [script for script in self.scripts if script.echo and script.runs and not script.secret]
        self.order(*cells)
        for script in self.scripts:
            if script.attempt is None:
                self.order(script)

    def order(self, *scripts: Script, proven: bool = True) -> None:
        """Asks for one job in which the scripts run in turn. Each must be in the setup of the last.

        Without `proven`, the caller judges the results.
        """
        if proven:
            self._to_prove += scripts
        if not scripts or not scripts[-1].runs:
            return
        attempt = Attempt((*scripts[-1].setup, scripts[-1]))
        for script in scripts:
            script.attempt = attempt
        limits = self._lesson.limits
        job = Job(
            tuple(_cell(script, watched=script.attempt is attempt) for script in attempt.scripts),
            tuple(self.files.items()),
            limits.seconds,
            limits.output_mb * 1_000_000,
            limits.memory_mb * 2**20,
        )
        self._jobs.append((attempt, job))
        if any(cell.expressions for cell in job.cells[:-1]):
            # Students never evaluate these, so later cells must do the same without them.
            control = Attempt(attempt.scripts)
            self._controls.append((attempt, control))
            self._jobs.append(
                (control, replace(job, cells=tuple(replace(c, expressions=()) for c in job.cells)))
            )

    def run(self) -> None:
        jobs = list(dict.fromkeys(job for _, job in self._jobs))
        outcomes = dict(zip(jobs, self._runner.run(jobs), strict=True))
        for attempt, job in self._jobs:
            attempt.outcome = outcome = outcomes[job]
            self._findings.sources.update(map(Path, outcome.outside))
            self._findings.repeatable &= outcome.repeatable
        # A script's setup is shorter than that of any script which uses it, so causes come before effects.
        for script in sorted(self._to_prove, key=lambda script: len(script.setup)):
            prove(script, self.judge)
        for attempt, control in self._controls:
            refuse_side_effects(attempt, control, self.judge)


def _cell(script: Script, *, watched: bool) -> Cell:
    typed = tuple(map(str, script.input))
    if not watched:
        return Cell(script.name, script.bare, typed, may_fail=script.may_fail)
    return Cell(
        script.name, script.bare, typed, script.echo, may_fail=True, expressions=script.expressions,
        watch=script.watch, by_line=bool(script.comments), show_expression_output=script.aloud,
    )  # fmt: skip

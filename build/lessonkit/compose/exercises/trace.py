"""`trace`: a table of variables, blank for students and filled from a run."""

from lessonkit.compose.context import Context
from lessonkit.compose.draft import Draft
from lessonkit.compose.exercises.base import Exercise
from lessonkit.compose.spans import visible
from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, literal
from lessonkit.prove.judge import differ
from lessonkit.prove.script import Script
from lessonkit.prove.source import words_in
from lessonkit.run.jobs import CellResult
from lessonkit.spec.models import Step
from lessonkit.spec.suggest import suggest

MOST_ROWS = 40
_UNSET = "–"

Row = tuple[int, list[str | None]]


class TraceTable(Exercise):
    key = "trace"
    hides_output = True

    def __init__(self, step: Step, script: Script, context: Context) -> None:
        super().__init__(step, script, context)
        assert step.trace
        self._trace = step.trace
        script.watch = tuple(dict.fromkeys(map(str, step.trace.variables)))

    def draft(self) -> Draft | None:
        script, line = self.script, self._trace.line
        if not script.sound:
            self.findings.blocked(self.key, self.at)
            return None
        if line and not self.has_line(line, self._trace.at_key("line")):
            return None
        runs = [self._rows(result) for result in script.results]
        if differ(seen := ["\n".join(map(str, rows)) for rows in runs]):
            self.context.lab.judge.varies(self.key, self.at, "the trace", script, seen)
            return None
        if not self._is_usable(rows := runs[0]):
            return None
        self.findings.proven(self.key, self.at)
        return Draft(
            "cells", "ask_trace", [self._table(rows, filled=False)],
            key=tuple(cell for _, cells in rows for cell in cells if cell is not None),
            evidence=[self._table(rows, filled=True)], replaces=True,
            moments=tuple(b.TraceStep(s.line, s.variables, s.printed) for s in script.result.steps),
        )  # fmt: skip

    def _rows(self, result: CellResult) -> list[Row]:
        rows: list[Row] = []
        known: dict[str, str] = {}
        for step in result.steps:
            now = dict(step.variables)
            changed = not now.items() <= known.items()
            known |= now
            if step.line == self._trace.line or (self._trace.line is None and changed):
                cells = [visible(now[name]) if name in now else None for name in self.script.watch or ()]
                rows.append((len(rows) + 1 if self._trace.line else step.line, cells))
        return rows

    def _is_usable(self, rows: list[Row]) -> bool:
        trace, watch = self._trace, self.script.watch or ()
        unset = [
            name for name in trace.variables if all(cells[watch.index(name)] is None for _, cells in rows)
        ]
        if not watch:
            self.findings.failed(self.key, self.at, "`trace` names no variables", "List the table's columns.")
        elif trace.line and not rows:
            self.findings.failed(
                self.key, trace.at_key("line"), f"line {trace.line} never runs", "Choose another."
            )
        elif unset:
            for name in unset:
                advice = (
                    suggest(name, words_in(self.script.bare) - {name}).strip()
                    or "Name the code's variables, as in `trace: [count, total]`."
                )
                when = f"after line {trace.line}" if trace.line else "in this run"
                self.findings.failed(self.key, name.at, f"`{name}` never has a value {when}", advice)
        elif len(rows) > MOST_ROWS:
            advice = "Trace a shorter run, or give `line` for one row each time that it runs."
            self.findings.failed(
                self.key, self.at, f"the table would have {len(rows)} rows: the most is {MOST_ROWS}", advice
            )
        else:
            return True
        return False

    def _table(self, rows: list[Row], *, filled: bool) -> b.Table:
        def cell(value: str | None) -> Inline:
            return literal(_UNSET) if value is None else literal(value if filled else "", code=True)

        first = literal(self.context.labels["trace_pass" if self._trace.line else "code_line"])
        head = (first, *(literal(name, code=True) for name in self.script.watch or ()))
        return b.Table(
            head, tuple((literal(str(n)), *map(cell, cells)) for n, cells in rows), to_fill=not filled
        )

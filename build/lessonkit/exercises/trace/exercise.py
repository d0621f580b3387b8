"""`trace`: a table of variables, blank for students and filled from a run."""

from dataclasses import replace
from functools import partial

from lessonkit.claims.judge import Judge
from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, literal
from lessonkit.exercises.contract import Compose, Planned, QuestionParts, Setting
from lessonkit.exercises.trace.columns import Structure, fault_in
from lessonkit.languages.language import words_in
from lessonkit.listings.blocks import Listings
from lessonkit.markdown.spans import visible
from lessonkit.programs.program import Program
from lessonkit.programs.result import differ
from lessonkit.run.jobs import CellResult
from lessonkit.spec.models import Step, Trace
from lessonkit.spec.suggest import suggest

MOST_ROWS = 40
_UNSET = "–"
Row = tuple[int, list[str | None]]


def adapt(program: Program, step: Step) -> Program:
    assert step.trace
    texts = [text for text in step.trace.variables if not fault_in(text)]
    columns = Structure(program.python).columns(texts, step.trace.line)
    return replace(program, watch=tuple((str(each.text).strip(), each.functions) for each in columns))


def plan(setting: Setting) -> Planned | None:
    trace = setting.step.trace
    if not trace or (trace.line and not setting.has_line(trace.line, trace.at_key("line"))):
        return None
    if not trace.variables:
        setting.fail(setting.at, "`trace` names no variables", "List the table's columns.")
        return None
    return Planned(partial(_prove, setting, trace))


def _prove(setting: Setting, trace: Trace, judge: Judge) -> Compose | None:
    if (result := judge.sound.get(setting.program)) is None:
        judge.findings.blocked(setting.key, setting.at)
        return None
    columns = tuple(dict.fromkeys(map(str, trace.variables)))
    watched = [text for text, _ in setting.program.watch or ()]
    runs = [_rows(_steps(run, watched), columns, trace.line) for run in result.runs]
    rows = runs[0]
    unset = [name for name in trace.variables if all(row[columns.index(name)] is None for _, row in rows)]
    if differ(seen := ["\n".join(map(str, run)) for run in runs]):
        judge.varies(setting.key, setting.at, "the trace", result, seen)
    elif trace.line and not rows:
        setting.fail(trace.at_key("line"), f"line {trace.line} never runs", "Choose another.")
    elif unset:
        when = f"after line {trace.line}" if trace.line else "in this run"
        for name in unset:
            meant = suggest(name, words_in(setting.program.bare) - {name}).strip()
            advice = meant or "Name the code's variables, as in `trace: [count, total]`."
            setting.fail(name.at, f"`{name}` never has a value {when}", advice)
    elif len(rows) > MOST_ROWS:
        advice = "Trace a shorter run, or give `line` for one row each time that it runs."
        setting.fail(setting.at, f"the table would have {len(rows)} rows: the most is {MOST_ROWS}", advice)
    else:
        judge.findings.proven(setting.key, setting.at)
        return partial(_compose, trace, columns, rows, _steps(result.first, watched))
    return None


def _steps(run: CellResult, watched: list[str]) -> list[b.TraceStep]:
    steps = []
    for step in run.steps:
        values = {text: value for text, value in zip(watched, step.values, strict=True) if value is not None}
        steps.append(b.TraceStep(step.line, tuple(values.items()), step.printed))
    return [made for made, step in zip(steps, run.steps, strict=True) if step.printed or not step.call]


def _rows(steps: list[b.TraceStep], columns: tuple[str, ...], line: int | None) -> list[Row]:
    rows: list[Row] = []
    known: dict[str, str] = {}
    for step in steps:
        now = dict(step.variables)
        changed = not now.items() <= known.items()
        known |= now
        if step.line == line or (line is None and changed):
            cells = [visible(now[name]) if name in now else None for name in columns]
            rows.append((len(rows) + 1 if line else step.line, cells))
    return rows


def _compose(
    trace: Trace, columns: tuple[str, ...], rows: list[Row], steps: list[b.TraceStep], listings: Listings
) -> QuestionParts:
    first = literal(listings.labels["trace_pass" if trace.line else "code_line"])
    head = (first, *(literal(name, code=True) for name in columns))

    def table(*, filled: bool) -> b.Table:
        def cell(value: str | None) -> Inline:
            return literal(_UNSET) if value is None else literal(value if filled else "", code=True)

        body = tuple((literal(str(number)), *map(cell, cells)) for number, cells in rows)
        return b.Table(head, body, to_fill=not filled)

    return QuestionParts(
        response="cells",
        label="ask_trace",
        shows=[table(filled=False)],
        key=tuple(cell for _, cells in rows for cell in cells if cell is not None),
        evidence=[table(filled=True)],
        replaces=True,
        trace=tuple(steps),
    )

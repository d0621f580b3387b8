"""`bug`: the code is proven to go wrong as stated, and to work with the stated fix."""

import textwrap
from dataclasses import replace
from functools import partial

from lessonkit.claims.judge import Judge
from lessonkit.document.inline import literal
from lessonkit.exercises.contract import Compose, Planned, QuestionParts, Setting
from lessonkit.languages.language import cleaned, indent_of
from lessonkit.listings.blocks import Listings
from lessonkit.listings.files import SOLUTIONS
from lessonkit.markdown.spans import visible
from lessonkit.programs.program import Batch, Claims, Program
from lessonkit.spec.models import Bug, Step


def adapt(program: Program, step: Step) -> Program:
    # The bug may end it before it has read all that the mended program does.
    return replace(program, spare_input=True)


def plan(setting: Setting) -> Planned | None:
    bug, program = setting.step.bug, setting.program
    if not (bug and program.source and setting.has_line(bug.line, bug.at_key("line"))):
        return None
    lines = program.bare.split("\n")
    lines[bug.line - 1] = _fitted(cleaned(bug.fix), lines[bug.line - 1])
    advice = f"That is the program with `fix` in place of line {bug.line}. Change `fix` or `line`."
    mended = replace(
        program.variant("\n".join(lines), bug.fix.at),
        name=setting.names.take(program.name.removesuffix(".py") + "_mended"),
        claims=Claims(bug.output, updatable=True, advice=advice),
    )
    return Planned(partial(_prove, setting, bug, mended), [Batch((mended,))])


def _fitted(fix: str, line: str) -> str:
    """Gives a fix the line's indentation, unless the indentation is what it changes."""
    if indent_of(fix) or fix == line.strip():
        return fix
    return textwrap.indent(fix, indent_of(line))


def _prove(setting: Setting, bug: Bug, mended: Program, judge: Judge) -> Compose | None:
    before, after = judge.sound.get(setting.program), judge.sound.get(mended)
    if not (before and after):
        judge.findings.blocked(setting.key, setting.at)
        return None
    alike = before.printed[0] == after.printed[0] and before.pictures == after.pictures
    if alike and not before.first.raised:
        advice = "The run must show the bug: make the code fail, or print something that the fix changes."
        setting.fail(bug.fix.at, "the code does the same with and without this fix", advice)
        return None
    judge.findings.proven(setting.key, setting.at)
    return partial(_compose, bug, mended)


def _compose(bug: Bug, mended: Program, listings: Listings) -> QuestionParts:
    fix = visible(textwrap.dedent(cleaned(bug.fix)))
    changed = range(bug.line - 1, bug.line + fix.count("\n"))
    line = f"{listings.labels['code_line']} {bug.line}"
    return QuestionParts(
        response="line",
        label="ask_bug",
        lines=len(changed) + 1,
        answer=literal(f"{line}: " if fix else line) + literal(fix, code=True),
        key=(str(bug.line),),
        evidence=[listings.code(mended, mended.source, SOLUTIONS, changed), *listings.output(mended)],
    )

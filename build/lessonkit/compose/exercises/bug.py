"""`bug`: the code is proven to go wrong as stated, and to work with the stated fix."""

import textwrap

from lessonkit.compose import programs
from lessonkit.compose.draft import Draft
from lessonkit.compose.exercises.base import Exercise
from lessonkit.compose.files import SOLUTIONS
from lessonkit.compose.spans import visible
from lessonkit.document.inline import Span
from lessonkit.prove.script import Script
from lessonkit.prove.source import cleaned, indent_of
from lessonkit.spec.models import Bug


class BugHunt(Exercise):
    key = "bug"
    _mended: Script | None = None

    @property
    def _bug(self) -> Bug:
        assert self.step.bug
        return self.step.bug

    def order(self, last_cell: Script | None) -> None:
        bug, script = self._bug, self.script
        if not script.source or not self.has_line(bug.line, bug.at_key("line")):
            return
        script.spare_input = True  # The bug may end it before it has read all that the mended program does.
        lines = script.bare.split("\n")
        lines[bug.line - 1] = _fitted(cleaned(bug.fix), lines[bug.line - 1])
        self._mended = mended = script.variant("\n".join(lines), bug.fix.at)
        mended.name = self.context.lab.names.take(script.name.removesuffix(".py") + "_mended")
        mended.output, mended.updatable = bug.output, True
        mended.advice = f"That is the program with `fix` in place of line {bug.line}. Change `fix` or `line`."
        self.context.lab.order(mended)

    def draft(self) -> Draft | None:
        bug, script, mended = self._bug, self.script, self._mended
        if mended is None:
            return None
        if not (script.sound and mended.sound):
            self.findings.blocked(self.key, self.at)
            return None
        if not script.result.raised and (script.printed[0], script.result.figures) == (
            mended.printed[0],
            mended.result.figures,
        ):
            advice = "The run must show the bug: make the code fail, or print something that the fix changes."
            self.findings.failed(
                self.key, bug.fix.at, "the code does the same with and without this fix", advice
            )
            return None
        self.findings.proven(self.key, self.at)
        changed = range(bug.line - 1, bug.line + cleaned(bug.fix).count("\n"))
        code = programs.listing(mended.source, mended, changed, self.context.files.add(mended, SOLUTIONS))
        fix = visible(textwrap.dedent(cleaned(bug.fix)))
        answer = (Span(f"{self.context.labels['code_line']} {bug.line}: "), Span(fix, code=True))
        return Draft(
            "line", "ask_bug", lines=len(changed) + 1, answer=answer if fix else (Span(answer[0].text[:-2]),),
            key=(str(bug.line),), evidence=[code, *programs.output(mended)],
        )  # fmt: skip


def _fitted(fix: str, line: str) -> str:
    """A fix takes the line's indentation, unless the indentation is what it changes."""
    if indent_of(fix) or fix == line.strip():
        return fix
    return textwrap.indent(fix, indent_of(line))

"""`check --list`: a lesson's answers, each with what proved it, for a colleague to review."""

import textwrap

from lessonkit.exercises.table import EXERCISES
from lessonkit.findings import Claim
from lessonkit.prove.report import Report
from lessonkit.spec.excerpt import printable

_KINDS = ("answer", *(exercise.key for exercise in EXERCISES))


def list_answers(report: Report) -> str:
    return "".join(_entry(claim) for claim in report.claims if claim.kind in _KINDS)


def _entry(claim: Claim) -> str:
    verdict = {
        "proven": f"proven by {claim.reason or 'a run'}",
        "author": "the author's word",
        "failed": "failed",
        "unchecked": f"unchecked: {claim.reason}",
    }[claim.status]
    entry = f"{claim.at.file}:{claim.at.line}: {claim.kind}: {verdict}\n"
    for label, text in ("Q", claim.ask), ("A", claim.answer):
        if text:
            entry += f"    {label}: {textwrap.indent(text, ' ' * 7).lstrip()}\n"
    return printable(entry)

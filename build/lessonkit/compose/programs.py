"""A program and its results become `Code`, `Output` and `Picture` blocks."""

import re
from collections.abc import Iterable, Sequence

from lessonkit.compose.context import Context
from lessonkit.compose.pictures import bitmap
from lessonkit.compose.spans import visible
from lessonkit.document import blocks as b
from lessonkit.portable.compare import tidy
from lessonkit.prove.failures import headline
from lessonkit.prove.findings import Findings
from lessonkit.prove.judge import differ
from lessonkit.prove.output import abridges
from lessonkit.prove.script import Script
from lessonkit.spec.models import Column, Program, Step
from lessonkit.spec.values import Text


def runnable(script: Script, source: str | None = None) -> b.Runnable:
    return b.Runnable(
        script.name.removesuffix(".py"),
        script.shown if source is None else source,
        tuple(used.as_setup for used in script.setup),
        tuple(map(str, script.input)),
        script.echo,
    )


def listing(source: str, script: Script, highlight: Iterable[int] = (), file: str = "") -> b.Code:
    """`source` with line numbers, as the code of `script`."""
    return b.Code(
        visible(source),
        script.language,
        numbered(source),
        frozenset(highlight),
        file=file,
        runnable=runnable(script, source) if script.runs else None,
    )


def numbered(source: str) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, source.count("\n") + 2))


def highlighted(ranges: Sequence[Text], script: Script, findings: Findings) -> set[int]:
    lines: set[int] = set()
    last = script.source.count("\n") + 1
    for text in ranges:
        for part in text.split(","):
            found = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?\s*", part)
            if found and 1 <= int(found[1]) <= int(found[2] or found[1]) <= last:
                lines.update(range(int(found[1]) - 1, int(found[2] or found[1])))
            elif script.source:
                advice = f"Write a line such as `1` or a range such as `1-{last}`. The last line is {last}."
                findings.error(text.at, f"`{part.strip()}` names no lines of this code", advice)
    return lines


def output(script: Script) -> list[b.Output]:
    """What the program printed, if anything. A long output is abridged as the author abridged it."""
    if not script.sound:
        return []
    raised = script.result.raised
    abridged = script.output is not None and abridges(script.output) and not script.withheld
    text = tidy(script.output or "") if abridged else script.printed[0]
    errors = [headline(result.raised) if result.raised else "" for result in script.results]
    varies = differ(errors) or (differ(script.printed) and not abridged)
    error = tidy(raised.traceback) if raised else ""
    return [b.Output(text, error, varies, script.name.removesuffix(".py"))] if text or error else []


def figures(script: Script, alt: str) -> list[b.Picture]:
    return [bitmap(figure, alt) for figure in script.result.figures] if script.sound else []


def results(script: Script, spec: Program, context: Context) -> list[b.Block]:
    """The output and figures of a program in a step or a column."""
    alt = context.prose.filled(spec.alt).strip() if spec.alt else ""
    drawn = figures(script, alt)
    if drawn and not alt:
        advice = "Add `alt` beside the code, and say what the figure shows, for those who cannot see it."
        context.findings.error(script.at, "this code draws a figure, which needs `alt` text", advice)
    elif alt and script.sound and not drawn and not (isinstance(spec, Step | Column) and spec.image):
        context.findings.warn(
            spec.at_key("alt"), "`alt` describes nothing: there is no image or figure", "Remove it."
        )
    return [*output(script), *drawn]


def with_comments(script: Script) -> list[b.Block]:
    """The code again, if it has `# =>` comments that students did not see."""
    lines = frozenset(comment.line - 1 for comment in script.comments)
    return [b.Code(visible(script.source), gutter=numbered(script.source), highlight=lines)] if lines else []

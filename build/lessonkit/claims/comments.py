"""Proves `# => VALUE` comments: each says what its own line prints."""

from collections import defaultdict
from dataclasses import replace

from lessonkit.claims.judge import Judge
from lessonkit.languages.language import Comment
from lessonkit.languages.python.source import first_lines
from lessonkit.portable.compare import tidy
from lessonkit.programs.result import Result, differ, headline
from lessonkit.quoting import brief, diff
from lessonkit.run.jobs import CellResult


def prove_comments(result: Result, judge: Judge) -> None:
    program = result.program
    if not program.comments:
        return
    firsts = first_lines(program.python)
    owners = {n: c.about for c in program.comments for n in range(firsts.get(c.about, c.about), c.about + 1)}
    runs = [_printed_by(owners, run, program.name) for run in result.runs]
    for comment in program.comments:
        _prove(comment, [run.get(comment.about, []) for run in runs], result, judge)


def _printed_by(owners: dict[int, int], run: CellResult, cell: str) -> dict[int, list[str]]:
    """Lists the ways to state what each commented line printed. A call prints what its function does."""
    writes: dict[int, list[str]] = defaultdict(list)
    for inner, outer, text in run.by_line:
        for line in {owners[number] for number in (inner, outer) if number in owners}:
            writes[line].append(text)
    forms = {line: [tidy("".join(texts)).strip()] for line, texts in writes.items()}
    if (raised := run.raised) and raised.cell == cell and raised.line in owners:
        forms.setdefault(owners[raised.line], [tidy(headline(raised)), raised.type])
    return forms


def _prove(comment: Comment, runs: list[list[str]], result: Result, judge: Judge) -> None:
    findings = judge.findings
    at = result.program.text.line_at(comment.line)
    if result.program.text.first_line:
        at = replace(at, column=at.column + comment.column)
    seen = [forms[0] if forms else "" for forms in runs]
    if all(tidy(comment.value) in forms or tidy(comment.text) in forms for forms in runs):
        findings.proven("comment", at)
    elif differ(seen):
        judge.varies("comment", at, "what this line prints", result, seen)
    elif not runs[0]:
        advice = (
            "A `# =>` says what its own line prints. Put it after a `print` that runs, or use a plain `#`."
        )
        findings.failed("comment", at, "this line prints nothing", advice)
    elif "\n" in seen[0]:
        message = f"this line prints {len(seen[0].splitlines())} lines, and a `# =>` states one"
        findings.failed("comment", at, message, f"{diff(comment.value, seen[0])}\nState them in `output`.")
    else:
        message = f"this line prints `{brief(seen[0], 60)}`, not `{brief(comment.value, 60)}`"
        findings.failed("comment", at, message, diff(comment.value, seen[0]))

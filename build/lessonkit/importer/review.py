"""Holds one program against its run."""

import ast
import re
from collections import defaultdict

from lessonkit.importer.listings import Listing
from lessonkit.importer.pieces import Leftovers
from lessonkit.prove.claims import names_error
from lessonkit.prove.compare import same_output, screen_lines, tidy
from lessonkit.prove.failures import headline
from lessonkit.prove.judge import brief, differ
from lessonkit.prove.source import first_lines, split_comments, statements
from lessonkit.run.jobs import CellResult, Outcome, Raised, Stopped

MOST_INPUTS = 40
_STOPS = {
    "input": "it waits for typed input; list the lines under `input`",
    "time": "it runs for too long",
    "output": "it prints without end",
    "network": "it uses the network",
    "write": "it changes a file outside its own folder",
}
_INCOMPLETE = (
    "NameError",
    "ModuleNotFoundError",
    "ImportError",
    "FileNotFoundError",
    "SyntaxError",
    "IndentationError",
)


def review(listing: Listing, outcome: Outcome, index: int) -> bool:
    """True if the listing, cell `index` of the job, was changed and must be looked at again."""
    for run in outcome.runs:
        if run.stopped and run.stopped.cell == f"cell_{index}.py":
            printed = run.cells[index].output if index < len(run.cells) else ""
            return _type_a_line(listing, run.stopped, printed) or _give_up(listing, run.stopped)
    if any(index >= len(run.cells) for run in outcome.runs):
        return False
    results = [run.cells[index] for run in outcome.runs]
    if raised := next((result.raised for result in results if result.raised), None):
        if _meet_error(listing, raised, all(result.raised for result in results)):
            return True
    elif listing.error and listing.output is None and same_output(listing.error, results[0].output):
        listing.output, listing.error = listing.error, None
        return True
    elif listing.error and (stated := f"{listing.output}\n{listing.error}") == tidy(results[0].output):
        listing.output, listing.error = stated, None
        return True
    return _print_values(listing, results[0])


def _type_a_line(listing: Listing, stop: Stopped, printed: str) -> bool:
    """What was typed stands in the transcript, after the prompt at which the run stopped."""
    if stop.cause != "input" or len(listing.input) >= MOST_INPUTS:
        return False
    *done, prompt = (
        (printed if printed.endswith(stop.detail) else printed + stop.detail).lstrip("\n").split("\n")
    )
    stated = screen_lines(listing.output or "")
    if len(done) >= len(stated) or not stated[len(done)].startswith(prompt.rstrip()):
        return False
    listing.input.append(stated[len(done)][len(prompt) :])
    return True


def _give_up(listing: Listing, stop: Stopped) -> bool:
    return _leave(listing, _STOPS.get(stop.cause, "it does not run to its end"))


def _leave(listing: Listing, reason: str) -> bool:
    listing.unchecked, listing.input = reason, []
    listing.drop_claims()
    return True


def _meet_error(listing: Listing, raised: Raised, always: bool) -> bool:
    if listing.error and names_error(listing.error.partition(":")[0], raised):
        return False
    said = " ".join(
        [listing.slide.title, *(piece.text for piece in listing.slide.pieces if piece.kind != "fence")]
    )
    comments = " ".join(comment.text for comment in split_comments(listing.code)[1])
    if always and not listing.error and raised.type in f"{said} {comments}":
        if listing.output is not None and not listing.firm:
            listing.drop_claims()
        listing.error = raised.type
        return True
    if always and listing.firm and listing.stated_in and raised.type not in _INCOMPLETE:
        return False
    return _leave(listing, f"it stops with {brief(headline(raised), 100)}")


def _writes(listing: Listing, result: CellResult) -> dict[int, str]:
    """What each statement printed, by its last line."""
    firsts = first_lines(listing.code)
    owners = {line: last for last, first in firsts.items() for line in range(first, last + 1)}
    writes: dict[int, str] = defaultdict(str)
    for inner, outer, text in result.by_line:
        for line in {owners.get(inner, inner), owners.get(outer, outer)}:
            writes[line] += text
    return writes


def _print_values(listing: Listing, result: CellResult) -> bool:
    """A deck may show the value of a bare expression, as a notebook does. A program must print it."""
    body, printed, lines = statements(listing.code), tidy(result.output), listing.code.encode().split(b"\n")
    replies = {comment.line: comment.value for comment in split_comments(listing.code)[1]} | listing.replies
    if (
        body
        and listing.firm
        and listing.output
        and listing.output != printed
        and listing.output.startswith(printed)
    ):
        replies.setdefault(body[-1].end_lineno or 0, listing.output.removeprefix(printed).strip())
    writes = _writes(listing, result)
    failed = result.raised.line if result.raised else len(lines) + 1
    for node in reversed(body):
        end = node.end_lineno or node.lineno
        is_silent = isinstance(node, ast.Expr) and end < failed and not writes[end]
        if (
            is_silent
            and end in replies
            and not lines[node.lineno - 1][node.col_offset :].startswith(b"print(")
        ):
            as_repr = re.match(r"""b?['"]|[\w.]+\(""", replies[end])
            for row, column, text in (
                (end, node.end_col_offset, b"))" if as_repr else b")"),
                (node.lineno, node.col_offset, b"print(repr(" if as_repr else b"print("),
            ):
                lines[row - 1] = lines[row - 1][:column] + text + lines[row - 1][column:]
    before, listing.code = listing.code, b"\n".join(lines).decode()
    return listing.code != before


def settle(listing: Listing, outcome: Outcome, index: int, leftovers: Leftovers) -> None:
    """Records the last run, and gives up the claims that no run could prove or refute."""
    results = [run.cells[index] for run in outcome.runs if index < len(run.cells)]
    if len(results) < len(outcome.runs):
        _leave(listing, "the code that it builds on fails")
        return
    line = listing.stated_in[0].line if listing.stated_in else listing.piece.line
    printed = [tidy(result.output) for result in results]
    listing.printed, listing.raised, listing.draws = printed[0], results[0].raised, bool(results[0].figures)
    listing.varies = differ(printed)
    _soften_comments(listing, results)
    holds = listing.output is None or all(same_output(listing.output, text) for text in printed)
    raised = listing.raised
    holds = holds and (bool(raised and names_error(listing.error, raised)) if listing.error else not raised)
    if holds:
        return
    if listing.varies and not raised:
        leftovers.warn(
            line, "this output differs from run to run, so it is in `notes`", "A real run is shown."
        )
        for piece in listing.stated_in:
            piece.role = piece.role or "note"
        listing.drop_claims()
    elif not (listing.firm or raised):
        leftovers.warn(line, "this is kept as text, since it is not what the code above it prints")
        listing.drop_claims()
    else:
        leftovers.warn(
            line, "the code does not give this result", "It is kept as stated, for `check` to find."
        )


def _soften_comments(listing: Listing, results: list[CellResult]) -> None:
    lines, writes = listing.code.split("\n"), [_writes(listing, result) for result in results]
    for comment in split_comments(listing.code)[1]:
        seen = [tidy(run[comment.line]).strip() for run in writes]
        fails_here = listing.raised and listing.raised.line == comment.line
        quoted = comment.value in (f"'{seen[0]}'", f'"{seen[0]}"')
        if not fails_here and (not seen[0] or "\n" in seen[0] or differ(seen) or quoted):
            lines[comment.line - 1] = f"{lines[comment.line - 1][: comment.column]}# -> {comment.text}"
    listing.code = "\n".join(lines)

"""Holds one program against its run."""

import ast
import re
from collections import defaultdict

from lessonkit.importer.listings import Listing
from lessonkit.importer.transcripts import WAITS, type_a_line
from lessonkit.languages.python.source import first_lines, split_comments, statements
from lessonkit.portable.compare import same_output, tidy
from lessonkit.programs.result import Result, headline, names_error
from lessonkit.quoting import brief
from lessonkit.run.jobs import CellResult, Raised, Stopped

_STOPS = {
    "input": WAITS,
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


def review(listing: Listing, result: Result) -> bool:
    """Tells whether the listing was changed, and must be looked at again."""
    results = result.runs
    if (stop := result.stopped) and stop.cell == result.program.name:
        return type_a_line(listing, stop, results[-1].output if results else "") or _give_up(listing, stop)
    if len(results) < len(result.job.outcome.runs):
        return False
    if unused := min(run.unused_input for run in results):
        del listing.input[-unused:]
    if raised := next((run.raised for run in results if run.raised), None):
        if _meet_error(listing, raised, all(run.raised for run in results)):
            return True
    elif listing.error and listing.output is None and same_output(listing.error, results[0].output):
        listing.output, listing.error = listing.error, None
        return True
    elif listing.error and (stated := f"{listing.output}\n{listing.error}") == tidy(results[0].output):
        listing.output, listing.error = stated, None
        return True
    return any(mend(listing, results[0]) for mend in (_continue_output, _print_values, _silence_echo))


def _continue_output(listing: Listing, result: CellResult) -> bool:
    """A long output may go on in the next fence."""
    if listing.output is None or same_output(listing.output, result.output):
        return False
    fences = [piece for piece in listing.slide.pieces if piece.kind == "fence"]
    following = fences[max(map(fences.index, set(listing.stated_in) & set(fences))) + 1 :]
    longer = tidy(f"{listing.output}\n{following[0].text}") if following else ""
    if len(longer) <= len(listing.output) or not tidy(result.output).startswith(longer):
        return False
    listing.output = longer
    listing.stated_in.append(following[0])
    return True


def _give_up(listing: Listing, stop: Stopped) -> bool:
    return listing.leave(_STOPS.get(stop.cause, "it does not run to its end"))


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
    return listing.leave(f"it stops with {brief(headline(raised), 100)}")


def writes_of(listing: Listing, result: CellResult) -> dict[int, str]:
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
    writes = writes_of(listing, result)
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


def _silence_echo(listing: Listing, result: CellResult) -> bool:
    """A notebook echoes a last value, such as that of `file.write(...)`, which the deck did not show."""
    body = statements(listing.code)
    if not (listing.echoes and listing.output and body and isinstance(body[-1], ast.Expr)):
        return False
    lines, row = listing.code.split("\n"), body[-1].lineno - 1
    is_longer = tidy(result.output).startswith(tidy(listing.output) + "\n")
    if not is_longer or body[-1].col_offset or lines[row].startswith("print("):
        return False
    lines[row] = "_ = " + lines[row]
    listing.code = "\n".join(lines)
    return True

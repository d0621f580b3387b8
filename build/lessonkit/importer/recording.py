"""Records a program's last run, and gives up the claims that no run could prove or refute."""

from lessonkit.importer.listings import Listing
from lessonkit.importer.pieces import Leftovers
from lessonkit.importer.review import writes_of
from lessonkit.languages.python.source import split_comments
from lessonkit.portable.compare import same_output, tidy
from lessonkit.programs.result import Result, differ, names_error
from lessonkit.run.jobs import CellResult


def record(listing: Listing, result: Result, leftovers: Leftovers) -> None:
    results = result.runs
    if len(results) < len(result.job.outcome.runs):
        listing.leave("the code that it builds on fails")
        return
    line = listing.stated_in[0].line if listing.stated_in else listing.piece.line
    printed = result.printed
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
        # Trying other definitions until one fits would also "prove" an output that is out of date.
        advice = ["It is kept as stated, for `check` to find."] + [
            f"It runs with the latest `{name}`. If you mean the one in the fence on line {earlier}, "
            "give that code an `id` and name it in `uses`."
            for name, earlier in listing.rivals.items()
        ]
        leftovers.warn(line, "the code does not give this result", "\n".join(advice))


def _soften_comments(listing: Listing, results: list[CellResult]) -> None:
    lines, writes = listing.code.split("\n"), [writes_of(listing, result) for result in results]
    for comment in split_comments(listing.code)[1]:
        seen = [tidy(run[comment.line]).strip() for run in writes]
        fails_here = listing.raised and listing.raised.line == comment.line
        quoted = comment.value in (f"'{seen[0]}'", f'"{seen[0]}"')
        if not fails_here and (not seen[0] or "\n" in seen[0] or differ(seen) or quoted):
            lines[comment.line - 1] = f"{lines[comment.line - 1][: comment.column]}# -> {comment.text}"
    listing.code = "\n".join(lines)

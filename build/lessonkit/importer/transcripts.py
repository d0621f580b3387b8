"""Reads what was typed at `input()` from the transcript that a deck shows."""

import ast

from lessonkit.importer.listings import Listing
from lessonkit.languages.python.source import statements
from lessonkit.portable.compare import screen_lines
from lessonkit.run.jobs import Stopped

MOST_INPUTS = 40
WAITS = "it waits for typed input; list the lines under `input`"


def foresee_input(listing: Listing) -> None:
    """Settles plain cases without a run, since each missing line costs a run of all that goes before."""
    body = statements(listing.code) if "input(" in listing.code else []
    simple: list[ast.stmt] = [node for node in body if isinstance(node, ast.Assign | ast.Expr)]
    if listing.output is None and not listing.error and _inputs(simple):
        listing.leave(WAITS)
    calls = _inputs(body)
    texts = [node.value for call in calls for node in call.args if isinstance(node, ast.Constant)]
    prompts = sorted(
        (text for text in texts if isinstance(text, str) and text.strip() and "\n" not in text),
        key=len,
        reverse=True,
    )
    for line in screen_lines(listing.output or "") if len(prompts) == len(calls) else []:
        listing.input += [line[len(prompt) :] for prompt in prompts if line.startswith(prompt.rstrip())][:1]


def _inputs(body: list[ast.stmt]) -> list[ast.Call]:
    calls = [node for statement in body for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id == "input"]


def type_a_line(listing: Listing, stop: Stopped, printed: str) -> bool:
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

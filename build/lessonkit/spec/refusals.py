"""Puts what pydantic refuses into an author's words, at its place in the file."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from lessonkit.spec import advice
from lessonkit.spec.shapes import Shape
from lessonkit.spec.values import MAX_COUNT, Invalid
from lessonkit.spec.yaml.load import LoadedFile
from lessonkit.spec.yaml.nodes import Node


def report_refusals(refusal: ValidationError, loaded: LoadedFile) -> None:
    """Reports from the top of the file down, so that the limit on errors keeps the first ones."""
    errors = [(error, *_origin(error, loaded)) for error in refusal.errors(include_url=False)]
    for error, node, shape in sorted(errors, key=lambda each: each[1].at):
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, Invalid):
            loaded.source.problems += cause.problems
        elif cause:
            loaded.source.report(node.at, str(cause))
        elif words := _words(error, node, shape):
            loaded.source.report(node.at, *words)


def _origin(error: ErrorDetails, loaded: LoadedFile) -> tuple[Node, Shape]:
    """Finds the refused value, or else the nearest one that holds it."""
    location = error["loc"]
    while location not in loaded.origins:
        location = location[:-1]
    return loaded.origins[location]


def _words(error: ErrorDetails, node: Node, shape: Shape) -> tuple[str, str] | None:
    """Returns a message and its detail, or nothing where the cause has been reported already."""
    value = error["input"]
    if error["type"] == "missing":
        return None if node.has_faulty_key else advice.missing_key(str(error["loc"][-1]), shape)
    if error["type"] == "too_short" and not value:
        return f"`{shape.key}` needs at least one item", ""
    if isinstance(value, Node):
        return None if value.kind == "faulty" else advice.wrong_kind(node, shape)
    if shape.kind == "count" and not 1 <= value <= MAX_COUNT:
        return advice.wrong_kind(node, shape)
    return f"`{shape.key}` does not take this value", f"{error['msg']}."

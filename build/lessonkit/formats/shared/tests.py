"""A task's tests as a page lists them."""

from collections.abc import Mapping

from lessonkit.document.blocks import TestCase
from lessonkit.document.inline import Inline, literal


def looked_for(test: TestCase, labels: Mapping[str, str]) -> list[Inline]:
    """Says in a line each what a test asks for, besides its `output` and `value`."""
    asked = ("test_says", test.says), ("test_never", test.never), ("test_uses", test.needs)
    return [_listed(labels[label], parts) for label, parts in asked if parts]


def given(test: TestCase, labels: Mapping[str, str]) -> list[Inline]:
    """Says in a line each what a test starts from, besides its `call` and `input`."""
    if test.needs:
        return [literal(labels["test_your_code"])]
    if test.random:
        return [_listed(labels["test_random"], test.random)]
    return [] if test.call or test.input else [literal(labels["run_program"])]


def _listed(label: str, parts: tuple[str, ...]) -> Inline:
    spans = [span for part in parts for span in literal(", ") + literal(part, code=True)]
    return literal(f"{label}: ") + tuple(spans[1:])

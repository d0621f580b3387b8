"""What the proofs of all kinds of claim share: how a false one is reported."""

import difflib
import re
from dataclasses import dataclass, field
from itertools import islice

from lessonkit.portable.compare import screen_lines
from lessonkit.problems import Position
from lessonkit.prove.findings import Findings
from lessonkit.prove.script import Script

_DIFF_LINES = 40
_LINE_LENGTH = 200


@dataclass
class Judge:
    findings: Findings
    python: str
    """The version that ran the code."""
    explained: set[str] = field(default_factory=set)
    """Types of error whose cause is already reported, such as a missing package."""
    facts: dict[str, str | None] = field(default_factory=dict)
    """None for a fact that could not be had."""
    fact_places: dict[str, Position] = field(default_factory=dict)

    def varies(self, kind: str, at: Position, what: str, script: Script, seen: list[str]) -> None:
        """Reports a claim about something that differs between runs."""
        other = next((text for text in seen if text != seen[0]), seen[0])
        cause, advice = _cause(script, seen[0], other)
        detail = "\n".join(filter(None, [diff(seen[0], other, ("one run", "another")), advice]))
        self.findings.failed(kind, at, f"{what} differs from run to run, {cause}", detail)


def differ(seen: list[str]) -> bool:
    return len(set(seen)) > 1


def diff(stated: str, real: str, names: tuple[str, str] = ("stated", "real")) -> str:
    old, new = screen_lines(stated), screen_lines(real)
    # Comparing takes quadratic time, so only a window round the first difference is compared.
    same = next(
        (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
    )
    window = slice(max(0, same - 3), same + 5 * _DIFF_LINES)
    changes = islice(difflib.unified_diff(old[window], new[window], lineterm=""), 3, None)
    lines = ["  ..." if line.startswith("@@") else f"{line[0]} {brief(line[1:])}" for line in changes]
    if len(lines) > _DIFF_LINES:
        lines[_DIFF_LINES:] = ["  ..."]
    return "\n".join([f"--- {names[0]}", f"+++ {names[1]}", *lines]) if lines else ""


def brief(text: str, length: int = _LINE_LENGTH) -> str:
    """Short enough, and on one line, for a message."""
    text = text.replace("\n", "\\n")
    return text if len(text) <= length else text[: length - 1] + "…"


def _cause(script: Script, one: str, other: str) -> tuple[str, str]:
    chance = script.attempt.outcome.chance if script.attempt else frozenset()
    if re.search(r" at 0x[0-9a-fA-F]+", one):
        return (
            "because it shows an object's address",
            "Print the object's contents, or state `...` for that line.",
        )
    if "random" in chance:
        return (
            "because of unseeded randomness",
            "Fix the seed, as in `random.seed(1)`, or state nothing about it.",
        )
    if "clock" in chance:
        return "because it depends on the clock", "Use a fixed date or time, or state nothing about it."
    if sorted(one) == sorted(other) or re.search(r"\bset\(|\{[^:{}]*\}", script.bare):
        return "probably because a set has no fixed order", "Put `sorted(...)` round the set."
    return (
        "probably because of a set's order, `id`, `hash` or randomness",
        "Make the code repeatable, or state nothing about it.",
    )

"""How wide characters are, in em. tools/measure_fonts.py writes the table."""

import json
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

WIDTHS_FILE = Path(__file__).with_name("widths.json")
MONOSPACE = 0.6


class _Widths(dict[str, float]):
    def __init__(self, known: dict[str, float], estimate: Callable[[str], float]) -> None:
        super().__init__(known)
        self._estimate = estimate

    def __missing__(self, character: str) -> float:
        return self.setdefault(character, self._estimate(character))


def _upper_bound(character: str) -> float:
    """Estimates the width of a character that a system's own font may draw."""
    category = unicodedata.category(character)
    if character in "\ufe0f\u20e3":
        return 0.8  # They turn the narrow character before them into an emoji.
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category.startswith("S"):
        return 1.45
    return 1 if unicodedata.east_asian_width(character) in "WF" else 1.2


@cache
def prose_widths(bold: bool) -> dict[str, float]:
    runs = json.loads(WIDTHS_FILE.read_bytes())["bold" if bold else "regular"]
    known = {
        chr(point): width / 1000
        for first, widths in runs.items()
        for point, width in enumerate(widths, int(first))
        if width >= 0
    }
    return _Widths(known, _upper_bound)


@cache
def code_widths() -> dict[str, float]:
    return _Widths(
        {chr(point): MONOSPACE for point in range(0x100)},
        lambda character: max(MONOSPACE, prose_widths(True)[character]),
    )

"""Shows the line that a problem points at, with a caret under the place."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from lessonkit.problems import LessonError, Problem
from lessonkit.spec.source import LINE_BREAK, decode, read_bytes

_BEFORE, _AFTER = 60, 40
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def excerpt(problem: Problem) -> str:
    """Returns two lines of plain text, or nothing if the place is not a line of text."""
    at = problem.at
    lines = _lines(Path(at.file))
    if not 0 < at.line <= len(lines) or not lines[at.line - 1].strip():
        return ""
    line, column = lines[at.line - 1], max(at.column - 1, 0)
    before, after = line[:column], line[column:].rstrip()
    if len(line) > _BEFORE + _AFTER:
        before = before if len(before) <= _BEFORE else "..." + before[-_BEFORE:]
        room = _BEFORE + _AFTER - len(before)
        after = after if len(after) <= room else after[:room] + "..."
    before, after = (printable(part).replace("\t", "    ") for part in (before, after))
    number = f"{at.line:>4}"
    return f"{number} | {before}{after}\n{' ' * len(number)} | {' ' * _width(before)}^"


def printable(text: str) -> str:
    """Spells out the characters that would steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def _lines(path: Path) -> list[str]:
    try:
        return _split(read_bytes(path)) if path.is_file() else []
    except (LessonError, OSError):
        return []


@lru_cache(maxsize=1)
def _split(data: bytes) -> list[str]:
    return LINE_BREAK.split(decode(data, "replace"))


def _width(text: str) -> int:
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)

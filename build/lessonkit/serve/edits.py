"""Where a save changed a lesson, for a page that has no earlier version of it to compare."""

from itertools import zip_longest
from pathlib import Path
from typing import TypedDict

from lessonkit.document.inline import plain
from lessonkit.layout.slides import Slide
from lessonkit.problems import LessonError
from lessonkit.spec.source import read_bytes


class Place(TypedDict):
    slide: int
    """From 0."""
    title: str


def spec_text(spec: Path) -> bytes:
    """Reads a lesson's file, or returns nothing if that fails. The check says why."""
    try:
        return read_bytes(spec)
    except (LessonError, OSError):
        return b""


def edited_place(before: bytes, after: bytes, slides: tuple[Slide, ...]) -> Place:
    """Finds the first slide of the step that holds the spec's first changed line."""
    pairs = enumerate(zip_longest(before.splitlines(), after.splitlines()), 1)
    line = next((number for number, (old, new) in pairs if old != new), 0)
    starts = [slide.section.at.line if slide.section else 0 for slide in slides]
    index = starts.index(max(start for start in starts if start <= line))
    return Place(slide=index, title=plain(slides[index].title))

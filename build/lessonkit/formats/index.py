"""An edition's index page: the course at a glance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lessonkit.document.lesson import Style
from lessonkit.formats.shared.templates import Templates


@dataclass(frozen=True, slots=True)
class Entry:
    """One lesson, in values that JSON can hold."""

    name: str
    """Its folder."""
    title: str
    subtitle: str
    goal: str
    minutes: int | None
    files: list[str]
    """Those in its folder, such as `slides.html` and `code/fares.py`."""


def index_html(
    templates: Templates,
    style: Style,
    subtitle: str,
    audience: Literal["student", "teacher"],
    lessons: Sequence[Entry],
    extras: Sequence[str] = (),
) -> str:
    """`extras` are paths from the index to files of the whole edition, such as `booklet.pdf`."""
    page = templates.render(
        "index/index.html.j2",
        style=style,
        labels=style.labels,
        subtitle=subtitle,
        audience=audience,
        lessons=lessons,
        extras=extras,
    )
    return templates.with_fonts(page, style.lang)

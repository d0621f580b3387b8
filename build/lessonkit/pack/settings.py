"""What course.yaml says about the course as a whole."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lessonkit.compose.style import course_style
from lessonkit.document.lesson import Style
from lessonkit.spec.read import read_course


class Settings(NamedTuple):
    style: Style
    subtitle: str
    order: list[str]
    sources: list[Path]

    def ordered(self, names: Iterable[str]) -> list[str]:
        places = {name: place for place, name in enumerate(self.order)}
        return sorted(names, key=lambda name: (places.get(name, len(places)), name.casefold()))


def read_settings(folder: Path) -> Settings:
    course = read_course(folder)
    logo = [folder / course.logo] if course.logo else []
    return Settings(course_style(course, folder), course.subtitle or "", [*course.order], logo)

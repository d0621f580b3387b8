"""The course's settings become a `Style`."""

from pathlib import Path

from lessonkit.document.lesson import Style
from lessonkit.findings import Findings
from lessonkit.labels import labels_in
from lessonkit.markdown.pictures import load_picture
from lessonkit.markdown.spans import visible
from lessonkit.problems import LessonError, has_errors
from lessonkit.spec.find import course_file
from lessonkit.spec.models import Course
from lessonkit.spec.read import read_course

CONTRAST = 5.2
"""With white. It leaves AA's 4.5 on the pale grounds that the accent is also written on."""


def course_style(course: Course, folder: Path) -> Style:
    """Raises `LessonError` for a logo that cannot be used."""
    style = _style(course, course.lang, folder, findings := Findings())
    if has_errors(findings.problems):
        raise LessonError(*findings.problems)
    return style


def read_style(folder: Path, lang: str | None, findings: Findings) -> Style:
    """Reads the folder's course.yaml, for a lesson that may have a `lang` of its own.

    After an error the defaults serve, so that the check can go on.
    """
    findings.sources.add(course_file(folder) or folder / "course.yaml")
    try:
        course = read_course(folder)
    except LessonError as error:
        findings.problems += error.problems
        course = Course()
    return _style(course, lang or course.lang, folder, findings)


def _style(course: Course, lang: str, folder: Path, findings: Findings) -> Style:
    title = one_line(course.title or "")
    return Style(
        title,
        str(lang),
        course.paper,
        _readable(course.accent),
        load_picture(course.logo, title or "Logo", folder, findings) if course.logo else None,
        labels_in(lang) | {str(key): one_line(word) for key, word in course.labels.items()},
        course.theme,
        one_line(course.footer or ""),
    )


def one_line(text: str) -> str:
    return visible(text).strip().replace("\n", " ")


def _readable(colour: str) -> str:
    """Finds the lightest shade of `#rrggbb` that can carry white text."""
    channels = bytes.fromhex(colour[1:])
    shades = (bytes(round(channel * percent / 100) for channel in channels) for percent in range(100, -1, -1))
    return "#" + next(shade for shade in shades if _contrast_with_white(shade) >= CONTRAST).hex()


def _contrast_with_white(channels: bytes) -> float:
    red, green, blue = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels)
    return float(1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05))

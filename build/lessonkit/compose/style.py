"""The course's settings become a `Style`."""

from pathlib import Path

from lessonkit.document.colours import standing_out
from lessonkit.document.lesson import Style
from lessonkit.findings import Findings
from lessonkit.labels import labels_in
from lessonkit.markdown.pictures import load_picture
from lessonkit.markdown.spans import visible
from lessonkit.problems import LessonError, has_errors
from lessonkit.spec.find import course_file
from lessonkit.spec.models import Course
from lessonkit.spec.read import read_course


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
        standing_out(course.accent, "#ffffff", "#000000"),
        load_picture(course.logo, title or "Logo", folder, findings) if course.logo else None,
        labels_in(lang) | {str(key): one_line(word) for key, word in course.labels.items()},
        course.theme,
        one_line(course.footer or ""),
    )


def one_line(text: str) -> str:
    return visible(text).strip().replace("\n", " ")

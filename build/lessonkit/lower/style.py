"""The course's settings become a `Style`."""

import re
from pathlib import Path

from lessonkit.document.lesson import Style
from lessonkit.labels import default_labels
from lessonkit.lower.pictures import load_picture
from lessonkit.lower.spans import visible
from lessonkit.problems import LessonError, has_errors
from lessonkit.prove.findings import Findings
from lessonkit.spec.models import Course
from lessonkit.spec.suggest import suggest
from lessonkit.spec.values import Text

AA_CONTRAST = 4.5


def course_style(course: Course, folder: Path) -> Style:
    """Raises `LessonError` for a setting that cannot be used."""
    style = checked_style(course, folder, findings := Findings())
    if has_errors(findings.problems):
        raise LessonError(*findings.problems)
    return style


def checked_style(course: Course, folder: Path, findings: Findings) -> Style:
    labels = default_labels()
    for key in course.labels:
        if key not in labels:
            findings.error(key.at, f"there is no label `{key}`", suggest(key, labels).strip())
    title = one_line(course.title or "")
    return Style(
        title,
        language(course.lang, findings),
        course.paper,
        _accent(course.accent, findings),
        load_picture(course.logo, title or "Logo", folder, findings) if course.logo else None,
        labels | {str(key): one_line(word) for key, word in course.labels.items()},
    )


def language(tag: Text, findings: Findings) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", tag):
        findings.error(tag.at, f"`{tag}` is not a language tag", "Write one such as `en`, `de` or `pt-BR`.")
    return str(tag)


def one_line(text: str) -> str:
    return visible(text).strip().replace("\n", " ")


def _accent(colour: Text, findings: Findings) -> str:
    found = re.fullmatch(r"#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6})", colour.strip())
    if not found:
        findings.error(colour.at, f"`{colour}` is not a colour", 'Write one such as `"#1d4e89"`, in quotes.')
        return "#000000"
    channels = bytes.fromhex(found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1]))
    shades = (bytes(round(channel * percent / 100) for channel in channels) for percent in range(100, -1, -1))
    return "#" + next(shade for shade in shades if _contrast_with_white(shade) >= AA_CONTRAST).hex()


def _contrast_with_white(channels: bytes) -> float:
    red, green, blue = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels)
    return float(1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05))

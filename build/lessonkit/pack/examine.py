"""Everything that can be found wrong with a lesson without Node or a browser."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lessonkit.compose.check import check_lesson
from lessonkit.document.select import Edition, select
from lessonkit.layout.deck import lay_out
from lessonkit.layout.slides import Slide
from lessonkit.problems import LessonError
from lessonkit.prove.report import Report
from lessonkit.run.runner import Runner


class Examined(NamedTuple):
    report: Report
    teacher: Edition | None = None
    slides: tuple[Slide, ...] = ()


def examine(path: Path, runner: Runner) -> Examined:
    report = check_lesson(path, runner)
    if report.document is None:
        return Examined(report)
    try:
        # The teacher's slides include the student's, so if they fit, all do.
        teacher = select(report.document, "teacher")
        return Examined(report, teacher, lay_out(teacher))
    except LessonError as error:
        return Examined(
            replace(report, document=None, problems=tuple(sorted((*report.problems, *error.problems))))
        )

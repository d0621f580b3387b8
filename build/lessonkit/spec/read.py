"""Lesson and course files become models, or all their problems at once."""

from pathlib import Path
from typing import Any

from lessonkit.problems import NOWHERE, LessonError, Position, Problem
from lessonkit.spec import settings
from lessonkit.spec.bind import Binder
from lessonkit.spec.find import course_file
from lessonkit.spec.models import Course, Lesson
from lessonkit.spec.salvage import salvage
from lessonkit.spec.shapes import shape_of
from lessonkit.spec.source import Source, open_source, read_bytes
from lessonkit.spec.values import Keys
from lessonkit.spec.yaml.nodes import Node
from lessonkit.spec.yaml.outline import parse


def read_lesson(path: Path) -> Lesson:
    return parse_lesson(read_bytes(path), str(path))


def parse_lesson(data: bytes, file: str) -> Lesson:
    source = open_source(data, file)
    lesson, _ = _lesson(source)
    if lesson is None or source.problems:
        raise LessonError(*source.in_order())
    return lesson


def read_leniently(path: Path) -> tuple[Lesson | None, list[Problem]]:
    """The problems, and as much of the lesson as can still be proven without follow-on errors."""
    try:
        source = open_source(read_bytes(path), str(path))
        lesson, node = _lesson(source)
    except LessonError as error:
        return None, list(error.problems)
    if lesson and source.problems:
        lesson = salvage(lesson, node, source)
    return lesson, source.in_order()


def read_course(folder: Path) -> Course:
    """The folder's course.yaml, or the defaults if it has none."""
    path = course_file(folder)
    if path is None:
        return Course.placed({}, NOWHERE, {})
    source = open_source(read_bytes(path), str(path))
    course, _ = _bind(source, Course)
    if not isinstance(course, Course):
        raise LessonError(*source.in_order())
    source.problems += [*settings.language_problems(course.lang), *settings.label_problems(course.labels)]
    order, slips = settings.lesson_order(course.order, folder)
    source.problems += slips
    accent = settings.colour(course.accent)
    if isinstance(accent, Problem):
        source.problems.append(accent)
    if source.problems:
        raise LessonError(*source.in_order())
    return course.model_copy(update={"accent": accent, "order": order})


def _lesson(source: Source) -> tuple[Lesson | None, Node]:
    lesson, node = _bind(source, Lesson)
    if not isinstance(lesson, Lesson):
        return None, node
    source.problems += settings.language_problems(lesson.lang)
    return lesson, node


def _bind(source: Source, model: type[Keys]) -> tuple[Any, Node]:
    shape = shape_of(model)
    node = parse(source, shape) or Node("keys", Position(source.file), (0, 0))
    return Binder(source, shape).value(node, shape), node

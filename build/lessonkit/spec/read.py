"""Lesson and course files become models."""

from pathlib import Path

from lessonkit.problems import LessonError, Position, Problem
from lessonkit.spec.bind import Binder
from lessonkit.spec.find import course_file
from lessonkit.spec.models import Course, Lesson
from lessonkit.spec.nodes import Node, compose
from lessonkit.spec.shapes import shape_of
from lessonkit.spec.source import open_source, read_bytes


def read_lesson(path: Path) -> Lesson:
    return parse_lesson(read_bytes(path), str(path))


def parse_lesson(data: bytes, file: str) -> Lesson:
    source = open_source(data, file)
    node = compose(source, "\n".join(source.lines) + "\n", {}) or Node("text", Position(file), (0, 0))
    lesson: Lesson = Binder(source, shape_of(Lesson)).value(node, shape_of(Lesson))
    if source.problems:
        raise LessonError(*sorted(set(source.problems)))
    return lesson


def read_leniently(path: Path) -> tuple[Lesson | None, list[Problem]]:
    try:
        return read_lesson(path), []
    except LessonError as error:
        return None, list(error.problems)


def read_course(folder: Path) -> Course:
    path = course_file(folder)
    if path is None:
        return Course.placed({}, Position(""), {})
    source = open_source(read_bytes(path), str(path))
    node = compose(source, "\n".join(source.lines) + "\n", {}) or Node("keys", Position(str(path)), (0, 0))
    course: Course = Binder(source, shape_of(Course)).value(node, shape_of(Course))
    if source.problems:
        raise LessonError(*sorted(set(source.problems)))
    return course

"""Reads lesson and course files into their models, or reports all their problems at once."""

from pathlib import Path

from pydantic import ValidationError

from lessonkit.problems import LessonError, Problem
from lessonkit.spec.find import course_file
from lessonkit.spec.models import Course, Lesson
from lessonkit.spec.refusals import report_refusals
from lessonkit.spec.salvage import salvage
from lessonkit.spec.source import open_source, read_bytes
from lessonkit.spec.values import Model
from lessonkit.spec.yaml.load import LoadedFile


def read_lesson(path: Path) -> Lesson:
    return parse_lesson(read_bytes(path), str(path))


def parse_lesson(data: bytes, file: str) -> Lesson:
    return parse_as(Lesson, data, file)


def read_course(folder: Path) -> Course:
    """Reads the folder's course.yaml, or gives the defaults if it has none."""
    path = course_file(folder)
    return parse_as(Course, read_bytes(path), str(path)) if path else Course()


def parse_as(model: type[Model], data: bytes, file: str) -> Model:
    return _validate(model, LoadedFile(open_source(data, file), model))


def read_leniently(path: Path) -> tuple[Lesson | None, list[Problem]]:
    """Returns as much of the lesson as can be proven without follow-on errors, and the problems."""
    try:
        loaded = LoadedFile(open_source(read_bytes(path), str(path)), Lesson)
    except LessonError as error:
        return None, list(error.problems)
    try:
        return _validate(Lesson, loaded), []
    except LessonError as error:
        return salvage(loaded), list(error.problems)


def _validate(model: type[Model], loaded: LoadedFile) -> Model:
    try:
        keys = model.model_validate(loaded.data)
        if not loaded.source.problems:
            return keys
    except ValidationError as error:
        report_refusals(error, loaded)
    raise LessonError(*loaded.source.in_order())

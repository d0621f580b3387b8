import re
import textwrap

import pytest

from lessonkit.problems import LessonError
from lessonkit.spec.read import parse_lesson


def _lesson(keys):
    lines = textwrap.indent(textwrap.dedent(keys).strip("\n"), "    ")
    return f"title: T\nsteps:\n  - slide: S\n{lines}\n".encode()


@pytest.fixture(scope="session")
def step():
    """Reads the keys of one step. They start on line 4, in column 5."""
    return lambda keys: parse_lesson(_lesson(keys), "l.yaml").steps[0]


@pytest.fixture(scope="session")
def errors():
    """The problems of a whole file, given as text or bytes."""

    def errors(content):
        data = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        with pytest.raises(LessonError) as caught:
            parse_lesson(data, "l.yaml")
        for problem in caught.value.problems:
            assert re.fullmatch(r"(?:YAML|[^A-Z]).*[^.]", problem.message), "not in the style of a first line"
        return caught.value.problems

    return errors


@pytest.fixture(scope="session")
def step_error(errors):
    """The only problem of a step with these keys."""

    def step_error(keys):
        (problem,) = errors(_lesson(keys))
        return problem

    return step_error

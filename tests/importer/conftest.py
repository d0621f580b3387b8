import io
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest
import yaml
from PIL import Image

from lessonkit.document.select import select
from lessonkit.importer.convert import import_lesson
from lessonkit.pipeline import process
from lessonkit.problems import Problem
from lessonkit.prove.report import Report
from lessonkit.run.interpreter import find_interpreter
from lessonkit.run.runner import Runner


@dataclass
class Result:
    text: str
    warnings: list[Problem]
    report: Report

    @property
    def lesson(self):
        return yaml.load(self.text, yaml.BaseLoader)

    @property
    def steps(self):
        return self.lesson["steps"]

    @property
    def errors(self):
        """The lines of the spec at which `check` finds an error."""
        lines = self.text.split("\n")
        return [lines[p.at.line - 1].strip() for p in self.report.problems if p.severity == "error"]

    def seen_by(self, audience):
        assert self.report.document, (self.report.problems, self.text)
        edition = select(self.report.document, audience)
        return repr((edition.cover, edition.preface, edition.sections, edition.files))


@pytest.fixture(scope="session")
def runner():
    with Runner(find_interpreter(None)) as runner:
        yield runner


@pytest.fixture
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def imported(write, tmp_path, runner):
    """Imports Markdown, or a file, and checks the result, which must hold unless `false`.

    With `vouched`, every answer is first made the author's word.
    """
    numbers = count()

    def imported(source, name="deck.md", *, false=False, vouched=False):
        path = source if isinstance(source, Path) else write(source, f"old/{name}")
        target = tmp_path / f"new{next(numbers)}" / "lesson.yaml"
        done = import_lesson(path, target)
        if vouched:
            text = re.sub(r" *answer_from: author\n", "", target.read_text(encoding="utf-8"))
            text = re.sub(
                r"(?m)^([ -]*)ask:", lambda m: f"{m[1]}answer_from: author\n{' ' * len(m[1])}ask:", text
            )
            target.write_text(text, encoding="utf-8")
        result = Result(target.read_text(encoding="utf-8"), done.problems, process(target, runner).report)
        assert done.steps == len(result.steps)
        assert bool(result.errors) == false, (result.report.problems, result.text)
        return result

    return imported


@pytest.fixture(scope="session")
def png():
    Image.new("RGB", (4, 4)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()

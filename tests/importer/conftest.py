from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest
import yaml

from lessonkit.document.select import select
from lessonkit.importer.convert import import_markdown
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
    """Imports Markdown, or a file, and checks the result, which must hold unless `false`."""
    numbers = count()

    def imported(source, *, false=False):
        path = source if isinstance(source, Path) else write(source, "old/deck.md")
        target = tmp_path / f"new{next(numbers)}" / "lesson.yaml"
        done = import_markdown(path, target)
        result = Result(target.read_text(encoding="utf-8"), done.problems, process(target, runner).report)
        assert done.steps == len(result.steps)
        assert bool(result.errors) == false, (result.report.problems, result.text)
        return result

    return imported

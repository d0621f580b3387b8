"""Checks small lessons. A line that ends in `<<` is one where a problem is expected."""

import re
import textwrap

import pytest

from lessonkit.document.blocks import walk
from lessonkit.pipeline import process


class Checker:
    def __init__(self, write, runner):
        self.write, self.runner = write, runner

    def __call__(self, text):
        """`text` is a whole lesson, or its steps followed by any other keys."""
        text = textwrap.dedent(text).lstrip("\n")
        lines = (text if text.startswith("title:") else "title: T\nsteps:\n" + text).split("\n")
        self.marked = [number for number, line in enumerate(lines, 1) if line.endswith("<<")]
        self.path = self.write("\n".join(re.sub(" *<<$", "", line) for line in lines).encode())
        return process(self.path, self.runner).report

    def passes(self, text):
        report = self(text)
        assert [f"{problem}\n{problem.detail}" for problem in report.problems] == []
        assert not any("another error" in claim.reason for claim in report.claims)
        return report

    def finds(self, text, *words, severity="error"):
        """Exactly the marked lines have a problem, and the words stand in what is said of them."""
        report = self(text)
        said = "\n".join(f"{problem}\n{problem.detail}" for problem in report.problems)
        assert self.marked
        found = [(problem.at.file, problem.at.line, problem.severity) for problem in report.problems]
        assert found == [(str(self.path), line, severity) for line in self.marked], said
        assert [word for word in words if word not in said] == [], said
        assert (report.document is None) == (severity == "error")
        return report

    def blocks(self, text, kind=object):
        return blocks_of(self.passes(text).document, kind)


def blocks_of(document, kind=object):
    return [
        block for section in document.sections for block in walk(section.blocks) if isinstance(block, kind)
    ]


@pytest.fixture
def check(write, shared_runner):
    return Checker(write, shared_runner)

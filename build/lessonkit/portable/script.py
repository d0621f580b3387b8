"""Gives the portable modules as text, for places that have no lessonkit to import."""

import re
from functools import cache
from pathlib import Path

_OWN_IMPORT = re.compile(r"^from lessonkit\.portable\.(\w+) import (?:\([^)]*\)|.*)", re.MULTILINE)


@cache
def test_script() -> str:
    """Returns the students' run_tests.py, with each module that it needs in the place of its first import."""
    included: set[str] = set()

    def module(found: re.Match[str]) -> str:
        if found[1] in included:
            return ""
        included.add(found[1])
        source = source_of(found[1]).replace("from __future__ import annotations\n\n", "")
        return "\n" + _OWN_IMPORT.sub(module, source) + "\n"

    return _OWN_IMPORT.sub(module, source_of("run_tests"))


@cache
def source_of(module: str) -> str:
    return Path(__file__).with_name(f"{module}.py").read_text("utf-8")

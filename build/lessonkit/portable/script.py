"""Joins run_tests.py and the modules that it imports into the one file that students get."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from pprint import pformat

_SETTINGS = "SETTINGS: dict[str, Any] = "
_OWN_IMPORT = re.compile(r"^from lessonkit\.portable\.(\w+) import .*", re.MULTILINE)


def test_script(settings: Mapping[str, object]) -> str:
    """Return the finished file. run_tests.py says what `settings` holds."""
    return _joined().replace(_SETTINGS + "{}", _SETTINGS + pformat(dict(settings), sort_dicts=False))


@cache
def _joined() -> str:
    """Put each module in the place of its import, since students have no lessonkit."""

    def module(found: re.Match[str]) -> str:
        return "\n" + _source(found[1]).replace("from __future__ import annotations\n\n", "") + "\n"

    return _OWN_IMPORT.sub(module, _source("run_tests"))


def _source(module: str) -> str:
    return Path(__file__).with_name(f"{module}.py").read_text("utf-8")

"""`pytest --lessonkit lessons/` makes one test of each claim. Without the option, nothing more is loaded."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("lessonkit")
    group.addoption("--lessonkit", action="store_true", help="collect lessons, with one test for each claim")
    group.addoption("--lessonkit-python", metavar="EXE", help="run the lessons' code in this interpreter")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("lessonkit"):
        config.pluginmanager.import_plugin("lessonkit.pytest_claims")

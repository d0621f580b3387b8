"""Finds what code imports. It reads the text, since a starter need not be valid Python yet."""

from __future__ import annotations

import re


def imported_modules(source: str) -> set[str]:
    """Gives their whole names, such as `matplotlib.pyplot`."""
    found = re.findall(r"^[ \t]*(?:from +(\w[\w.]*)|import +([\w., ]+))", source, re.M)
    return {name for pair in found for name in re.findall(r"(?:^|, *)(\w[\w.]*)", "".join(pair))}


def imported_names(source: str) -> set[str]:
    """Gives the top-level modules."""
    return {module.partition(".")[0] for module in imported_modules(source)}

"""Problems as an author sees them in a terminal."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO

from lessonkit.problems import Problem
from lessonkit.spec.excerpt import excerpt, printable

Piece = tuple[str, str]
"""Text and its style."""


def print_problems(problems: Iterable[Problem], stream: TextIO | None = None) -> None:
    """Writes to standard error unless `stream` is given."""
    stream = stream or sys.stderr
    pieces = [piece for problem in problems for piece in _pieces(problem)]
    if not pieces:
        return
    encoding = stream.encoding or "utf-8"
    pieces = [(text.encode(encoding, "backslashreplace").decode(encoding), style) for text, style in pieces]
    if stream.isatty() and not os.environ.get("NO_COLOR"):
        # rich knows which terminals take colour, and how to ask an old Windows console for it.
        from rich.console import Console
        from rich.text import Text

        Console(file=stream, soft_wrap=True).print(Text.assemble(*pieces), end="")
    else:
        stream.write("".join(text for text, _ in pieces))
    stream.flush()


def _pieces(problem: Problem) -> list[Piece]:
    colour = "bold red" if problem.severity == "error" else "bold yellow"
    pieces = [
        (_one_line(f"{problem.at}: "), "bold"),
        (f"{problem.severity}:", colour),
        (f" {_one_line(problem.message)}\n", ""),
    ]
    if shown := excerpt(problem):
        pieces += [(shown[:-1], ""), ("^", colour), ("\n", "")]
    lines = printable(problem.detail).rstrip("\n").split("\n") if problem.detail else []
    # Lists and YAML have dashes too; only a diff has a line that opens with a plus.
    is_diff = any(line.lstrip().startswith("+") for line in lines)
    for line in lines:
        style = {"+": "green", "-": "red"}.get(line.lstrip()[:1], "") if is_diff else ""
        pieces += [(line and f"       {line}", style), ("\n", "")]
    return [*pieces, ("\n", "")]


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")

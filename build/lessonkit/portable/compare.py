"""Decides whether what a program did is what was stated.

The browser and the students' test script run this file as it is, so it needs Python 3.9 and nothing else.
"""

from __future__ import annotations

import ast
import re

ANY_LINES = "..."

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_UNSEEN = re.compile("[\x00-\x07\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def screen_lines(text: str) -> list[str]:
    """The lines as a terminal shows them, less trailing spaces and blank lines at either end."""
    lines = []
    for line in _UNSEEN.sub("", _COLOUR.sub("", text)).split("\n"):
        shown = line.expandtabs()
        lines.append((_overwritten(shown) if "\r" in shown or "\b" in shown else shown).rstrip())
    joined = "\n".join(lines).strip("\n")
    return joined.split("\n") if joined else []


def _overwritten(line: str) -> str:
    shown: list[str] = []
    column = 0
    for part in re.split("([\r\b])", line):
        if part in ("\r", "\b"):
            column = max(column - 1, 0) if part == "\b" else 0
        else:
            shown[column : column + len(part)] = part
            column += len(part)
    return "".join(shown)


def tidy(text: str) -> str:
    return "\n".join(screen_lines(text))


def same_output(stated: str, printed: str) -> bool:
    """A line of `...` in `stated` stands for any lines, or none."""
    pieces = [""]
    for line in screen_lines(stated):
        if line.strip() == ANY_LINES:
            pieces.append("")
        else:
            pieces[-1] += "\0" + line + "\n"
    # Each line is marked at both ends, so that a piece can match whole lines only.
    real = "".join("\0" + line + "\n" for line in screen_lines(printed))
    if len(pieces) == 1:
        return real == pieces[0]
    if not real.startswith(pieces[0]):
        return False
    done = len(pieces[0])
    for piece in pieces[1:-1]:
        found = real.find(piece, done)
        if found < 0:
            return False
        done = found + len(piece)
    return real[done:].endswith(pieces[-1])


def same_value(stated: str, real: str) -> bool:
    """Compares a value written as in Python with a `repr`. Types count: 1 is neither 1.0 nor True."""
    stated = stated.strip()
    real_form = _form(real)
    # YAML drops the quotes of "Hello", so words that are no other value are a string.
    return stated == real or (real_form is not None and (_form(stated) or ("str", stated)) == real_form)


def passes(output: str | None, value: str | None, printed: str, result: str | None, failed: bool) -> bool:
    """Judges a task's test, given its `output` and `value`.

    `printed` is what the program and then the test's call print, and `result` is the repr of the call.
    `failed` says that the program or the call raised an error or was stopped.
    """
    if failed or (output is not None and not same_output(output, printed)):
        return False
    return value is None or (result is not None and same_value(value, result))


def _form(written: str) -> object:
    try:
        return _typed(ast.literal_eval(written))
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return None


def _typed(value: object) -> object:
    kind = type(value).__name__
    if isinstance(value, dict):
        return kind, frozenset(map(_typed, value.items()))
    if isinstance(value, set):
        return kind, frozenset(map(_typed, value))
    if isinstance(value, (list, tuple)):
        return kind, tuple(map(_typed, value))
    return kind, value

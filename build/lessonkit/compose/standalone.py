"""Joins a program and all that runs before it into one file that plain Python can run."""

import ast
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from lessonkit.prove.script import Script
from lessonkit.prove.source import indented, statements, wrap_last_expression
from lessonkit.run.jobs import CellResult

_FUTURE = re.compile(r"^from __future__ import [\w, ]+$\n?", re.M)


def standalone(script: Script, source: str, labels: Mapping[str, str]) -> str:
    """`source` stands for the script itself."""
    parts = [_silent(used, result, labels) for used, result in _before(script)]
    return _after_setup(parts, _echoing(source) if script.echo else source, labels)


def without_prints(script: Script, labels: Mapping[str, str]) -> str | None:
    """A more readable file, whose setup only loses its top-level `print`s. It must be tried first."""
    parts = [_dropping_prints(used.bare) for used in script.setup]
    if parts == [used.bare for used in script.setup] or any(
        used.input or used.may_fail for used in script.setup
    ):
        return None
    return _after_setup(parts, script.shown, labels)


def notebook(last: Script, labels: Mapping[str, str]) -> str:
    """All the cells in order, going on after an error."""
    parts = [
        "# %%\n" + _surviving(_echoing(cell.shown), result, 'print(f"{type(error).__name__}: {error}")')
        if cell.echo
        else _silent(cell, result, labels)
        for cell, result in [*_before(last), (last, last.result)]
    ]
    return _joined(parts)


def _before(script: Script) -> list[tuple[Script, CellResult]]:
    cells = script.attempt.outcome.runs[0].cells if script.attempt else ()
    return list(zip(script.setup, cells, strict=False))


def _after_setup(setup: list[str], source: str, labels: Mapping[str, str]) -> str:
    if not any(setup):
        return source + "\n"
    before = "\n\n".join(filter(None, setup))
    return _joined([f"# {labels['file_setup']}\n{before}", f"\n# {labels['file_program']}\n{source}"])


def _joined(parts: Iterable[str]) -> str:
    text = "\n\n".join(parts) + "\n"
    return "".join(dict.fromkeys(_FUTURE.findall(text))) + _FUTURE.sub("", text)


def _silent(used: Script, result: CellResult, labels: Mapping[str, str]) -> str:
    source = _surviving(used.bare, result, "pass")
    if used.input:
        typed = [str(line) for line in used.input]
        source = f'_typed = {typed!r}\ninput = lambda prompt="": _typed.pop(0)\n{source}\ndel input'
    if result.output or (used.attempt and any(used.printed)):
        hide = "import io as _io, sys as _sys\n_screen, _sys.stdout = _sys.stdout, _io.StringIO()"
        source = f"# {labels['file_setup_hidden']}\n{hide}\n{source}\n_sys.stdout = _screen"
    return source


def _surviving(source: str, result: CellResult, handler: str) -> str:
    if not result.raised:
        # Ending the program there would keep all that follows from running.
        may_end = re.search(r"\b(exit|quit|unittest\.main)\(|\bSystemExit\b", source)
        return (
            f"try:\n{indented(source)}\nexcept SystemExit:\n    pass"
            if may_end and statements(source)
            else source
        )
    if not statements(source):
        return "\n".join(f"# {line}" for line in source.split("\n"))
    return f"try:\n{indented(source)}\nexcept (Exception, SystemExit) as error:\n    {handler}"


def _echoing(source: str) -> str:
    body = statements(source)
    if not body or _is_print(body[-1]) or source.endswith(";"):
        return source
    shown = wrap_last_expression(source, "sys.displayhook((", "))")
    return f"import sys\n{shown}" if shown else source


@lru_cache(maxsize=1024)
def _dropping_prints(source: str) -> str:
    body = statements(source) if "print" in source else []
    dropped = {n for node in body if _is_print(node) for n in range(node.lineno, (node.end_lineno or 0) + 1)}
    return "\n".join(line for n, line in enumerate(source.split("\n"), 1) if n not in dropped).rstrip()


def _is_print(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return False

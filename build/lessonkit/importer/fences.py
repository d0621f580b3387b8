"""What a fence holds: a program, a `>>>` session, or what a program gave."""

import ast
import re
import textwrap

from lessonkit.importer.pieces import Piece
from lessonkit.languages.language import cleaned
from lessonkit.languages.python.language import PYTHON
from lessonkit.languages.python.session import is_session
from lessonkit.languages.python.source import statements
from lessonkit.languages.table import language_named

RESULT_LANGUAGES = ("output", "out", "stdout", "stderr", "result", "error", "traceback", "pytb")
_PLAIN_LANGUAGES = ("", "text", "txt", "plain", "plaintext", "none", "console", "terminal", "shell-session")
_ERROR = re.compile(r"^(?:\w+\.)*[A-Z]\w*(?:Error|Exception|Interrupt|Iteration|Exit)\b(?::.*)?$", re.M)
_TRACEBACK = re.compile(r'Traceback \(most recent call last\)|^ *File "[^"\n]*", line \d', re.M)
_RUNS_PYTHON = re.compile(r"\A[$>%] *(?:python[\d.]*|py) .*\n")


def is_python(piece: Piece) -> bool:
    """A fence with no language counts if it reads as a program and not as mere values."""
    if language_named(piece.info) is PYTHON or piece.info == "pycon" or is_session(piece.text):
        return True
    body = statements(program_in(piece.text)) if not piece.info else []
    return any(_does_something(node) for node in body)


def _does_something(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Call) and ast.unparse(node.value.func) in ("print", "input")
    return not isinstance(node, ast.AnnAssign | ast.Pass | ast.Assign) or (
        isinstance(node, ast.Assign) and isinstance(node.value, ast.Call | ast.List | ast.Dict)
    )


def may_be_result(piece: Piece) -> bool:
    return piece.info in (*RESULT_LANGUAGES, *_PLAIN_LANGUAGES) or bool(_RUNS_PYTHON.match(piece.text))


def program_in(text: str) -> str:
    return textwrap.dedent(cleaned(text)).strip("\n")


def result_in(text: str) -> tuple[str | None, str | None]:
    """The output and the error that a fence states."""
    text = _RUNS_PYTHON.sub("", text).rstrip().strip("\n")
    errors, traceback = list(_ERROR.finditer(text)), _TRACEBACK.search(text)
    if not errors or not (traceback or errors[-1].end() == len(text)):
        return text, None
    printed = text[: (traceback or errors[-1]).start()].rstrip()
    return printed or None, re.sub(r"\. Did you (?:mean|forget).*", "", errors[-1][0])

"""Keeps a turtle's window open for the code that follows it in one file."""

import ast
import re

from lessonkit.run.reading import parse

_WAITS = ("done", "mainloop", "exitonclick")


def without_waiting(source: str) -> str:
    """Takes out each `done()` and the like, which would wait until the window is closed."""
    nodes = list(ast.walk(parse(source)))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    waits = [node for node in nodes if isinstance(node, ast.Expr) and _called(node) in {*_WAITS} - own]
    # Columns count bytes.
    lines = [line.encode() for line in source.split("\n")]
    for wait in sorted(waits, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        row, last = wait.lineno - 1, (wait.end_lineno or wait.lineno) - 1
        line = lines[row][: wait.col_offset] + b"pass" + lines[last][wait.end_col_offset :]
        lines[row : last + 1] = [] if re.fullmatch(rb"pass\s*(#.*)?", line) else [line]
    return b"\n".join(lines).decode().rstrip()


def _called(statement: ast.Expr) -> str:
    match statement.value:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), args=[]):
            return name
    return ""

"""Picks out the code spans of a question that are worth running."""

import ast
import builtins
import re
from collections.abc import Iterable

from lessonkit.languages.python.source import is_literal, statements


def runnable_spans(spans: Iterable[str], code: str) -> dict[str, str]:
    """Maps each span to an expression that runs it after `code`, in the order in which to run them.

    Those that may change something come first, as in "What is `x` after `x += 1`?". If `code` holds such a
    span, the question only quotes it, and to run it again would give what the program never does.
    """
    changing, looking = {}, {}
    for span in map(str.strip, spans):
        body = statements(span)
        if not body or is_literal(span) or _only_names_something(body):
            continue
        is_expression = len(body) == 1 and isinstance(body[0], ast.Expr)
        expression = ast.unparse(body[0]) if is_expression else f"exec({span!r})"
        if re.search(r"\bmath\.", span) and not re.search(r"\bmath\b", code):
            expression = f"exec('import math') or ({expression})"
        if is_expression and not re.search(r"\.\w+\(|\b(next|print)\(|:=", span):
            looking[span] = expression
        elif "".join(span.split()) not in "".join(code.split()):
            changing[span] = expression
    return changing | looking


def _only_names_something(body: list[ast.stmt]) -> bool:
    match body:
        case [ast.Expr(ast.Name(name) | ast.Call(ast.Name(name), [], []))]:
            return hasattr(builtins, name)
        case [ast.Pass() | ast.Import() | ast.ImportFrom()]:
            return True
    return False

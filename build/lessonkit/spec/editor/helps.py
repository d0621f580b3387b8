"""Finds each key's help, which is the docstring under its attribute in the models."""

import ast
import inspect
from functools import cache
from itertools import pairwise

from lessonkit.spec import models
from lessonkit.spec.values import Keys


def key_help(model: type[Keys], attribute: str) -> str:
    """Looks in the model, and then in those that it builds on."""
    helps = (_docstrings().get((base.__name__, attribute)) for base in model.__mro__)
    return next(filter(None, helps), "")


@cache
def _docstrings() -> dict[tuple[str, str], str]:
    found = {}
    for definition in ast.parse(inspect.getsource(models)).body:
        if isinstance(definition, ast.ClassDef):
            for pair in pairwise(definition.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(ast.Constant(str(text))):
                        found[definition.name, name] = " ".join(text.split())
    return found

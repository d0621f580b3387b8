"""What each key takes, worked out from the models' annotations for the reader, the schema and the docs."""

import re
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from lessonkit.spec.models import STAGES
from lessonkit.spec.suggest import closest
from lessonkit.spec.values import ONE_OR_MORE, Keys

Kind = Literal["text", "count", "flag", "choice", "list", "table", "keys"]

KEY_WORD = "[a-z_]+"
FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
MAX_COUNT = 999_999
_NEVER_EMPTY = frozenset({"code", "file", "error", "unchecked", "ask", "answer", *STAGES})

LINE_BY_LINE = frozenset({"code", "output", "input"})
"""Keys whose meaning changes if lines are joined."""

PYTHON = LINE_BY_LINE | {"error", "options", "answer", "facts", "assert", "fix", "call", "value"}
VERBATIM = PYTHON | {"means", "term", "distractors", "gaps", "variables"}
"""Keys that hold pieces of programs, where YAML's own signs are ordinary characters."""


@dataclass(eq=False, slots=True)
class Shape:
    kind: Kind
    key: str = ""
    """The key that has this shape, or whose list or table it is in."""
    attribute: str = ""
    required: bool = False
    verbatim: bool = False
    choices: tuple[str, ...] = ()
    item: "Shape | None" = None
    """The shape of a list's items or a table's values."""
    many: bool = False
    """One item may stand for the list."""
    model: type[Keys] = Keys
    fields: dict[str, "Shape"] = field(default_factory=dict)
    switch: bool = False
    """`yes` stands for the mapping with no keys."""

    @property
    def short(self) -> "Shape | None":
        """The shape of a value that stands for this whole one: a short form, or a list's only item."""
        if self.many:
            return self.item
        return self.fields.get(self.model.short_form or "")

    def form(self, *kinds: Kind) -> "Shape | None":
        """The way to write this shape, in full or for short, that is of one of these kinds."""
        shape: Shape | None = self
        while shape and shape.kind not in kinds:
            shape = shape.short
        return shape

    def field_for(self, key: str) -> "Shape | None":
        """The shape under `key`. Capitals are an error, but what follows them can still be read."""
        return self.item if self.kind == "table" else self.fields.get(key.lower())

    def takes_as_key(self, word: str) -> bool:
        """Where text may stand for the keys, `Remember: this` and `else:` are text, and `titel: x` a slip."""
        if word in self.fields or word == "<<" or closest(word, self.fields):
            return True
        text = self.form("text")
        return not (text and text.verbatim) and bool(re.fullmatch(KEY_WORD, word))

    @property
    def may_be_empty(self) -> bool:
        """Most keys may be left empty for later, but not where that would change what a step does."""
        return not (self.required or self.key in _NEVER_EMPTY or self.kind in ("keys", "flag"))


@cache
def shape_of(model: type[Keys]) -> Shape:
    return _shape(model, "")


def nested_models(shape: Shape) -> list[Shape]:
    """Every mapping that can stand in `shape`, itself included, the outer ones first."""
    found, queue = [], [shape]
    for each in queue:
        if each.kind == "keys":
            found.append(each)
        queue += [each.item] if each.item else each.fields.values()
    return found


@cache
def all_keys(root: Shape) -> frozenset[str]:
    return frozenset(key for shape in nested_models(root) for key in shape.fields)


def _field(attribute: str, info: FieldInfo, parent: str) -> Shape:
    shape = _shape(info.annotation, info.alias or attribute)
    shape.attribute, shape.required, shape.many = attribute, info.is_required(), ONE_OR_MORE in info.metadata
    shape.verbatim |= parent == "gaps"
    shape.switch = shape.kind == "keys" and info.default is None and not shape.short
    shape.switch &= not any(each.required for each in shape.fields.values())
    return shape


def _shape(annotation: Any, key: str) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        (only,) = set(arguments) - {NoneType}
        return _shape(only, key)
    if origin is Literal:
        return Shape("choice", key, choices=arguments)
    if origin in (list, dict):
        return Shape("list" if origin is list else "table", key, item=_shape(arguments[-1], key))
    if issubclass(annotation, Keys):
        fields = [_field(attribute, info, key) for attribute, info in annotation.model_fields.items()]
        return Shape("keys", key, model=annotation, fields={each.key: each for each in fields})
    if issubclass(annotation, str):
        return Shape("text", key, verbatim=key in VERBATIM)
    kinds: dict[type, Kind] = {bool: "flag", int: "count"}
    return Shape(kinds[annotation], key)

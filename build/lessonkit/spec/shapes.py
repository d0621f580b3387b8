"""Works out what each key takes from the models' annotations, for the reader, the schema and the docs."""

import re
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from lessonkit.spec.suggest import closest
from lessonkit.spec.values import Keys, Text, Trait, traits_of

Kind = Literal["text", "count", "flag", "choice", "list", "table", "keys"]

KEY_WORD = "[a-z_]+"
FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_KINDS: dict[type, Kind] = {Text: "text", bool: "flag", int: "count"}


@dataclass(eq=False)
class Shape:
    kind: Kind
    key: str
    """The key that has this shape, or whose list or table it is in."""
    traits: Trait
    attribute: str = ""
    required: bool = False
    choices: tuple[str, ...] = ()
    item: "Shape | None" = None
    """The shape of a list's items or a table's values."""
    model: type[Keys] = Keys
    fields: dict[str, "Shape"] = field(default_factory=dict)
    instead: "Shape | None" = None
    """Text that usually stands where this mapping can, and is none of its keys."""

    @cached_property
    def many(self) -> bool:
        return self.kind == "list" and Trait.MANY in self.traits

    @cached_property
    def verbatim(self) -> bool:
        return self.kind == "text" and Trait.VERBATIM in self.traits

    @cached_property
    def line_by_line(self) -> bool:
        """Tells whether the value's meaning changes if its lines are joined."""
        return bool(self.traits & (Trait.CODE | Trait.INPUT | Trait.OUTPUT))

    @cached_property
    def short(self) -> "Shape | None":
        """Gives the shape that may stand for this whole one: a short form, or a list's only item."""
        if self.many:
            return self.item
        return self.instead or self.fields.get(self.model.short_form or "")

    @cached_property
    def as_text(self) -> "Shape | None":
        return self.form("text")

    def form(self, *kinds: Kind) -> "Shape | None":
        """Finds the way to write this shape, in full or for short, that is of one of these kinds."""
        shape: Shape | None = self
        while shape and shape.kind not in kinds:
            shape = shape.short
        return shape

    def field_for(self, key: str) -> "Shape | None":
        """Gives the shape under `key`. Capitals are an error, but what follows them can still be read."""
        return self.item if self.kind == "table" else self.fields.get(key.lower())

    def takes_as_key(self, word: str) -> bool:
        """Tells a key or a slip, such as `titel: x`, from text, such as `Remember: this` or `else:`."""
        if self.instead:
            return word in self.fields
        if word in self.fields or word == "<<" or closest(word, self.fields):
            return True
        text = self.as_text
        return not (text and text.verbatim) and bool(re.fullmatch(KEY_WORD, word))

    @cached_property
    def may_be_empty(self) -> bool:
        """Allows a key to be left empty for later, unless that would change what a step does."""
        return not (self.required or Trait.FILLED in self.traits or self.kind in ("keys", "flag"))


@cache
def shape_of(model: type[Keys]) -> Shape:
    return _shape(model, "", Trait(0))


def nested_models(shape: Shape) -> list[Shape]:
    """Lists every mapping that can stand in `shape`, itself included, the outer ones first."""
    found, queue = [], [shape]
    for each in queue:
        if each.kind == "keys":
            found.append(each)
        queue += [each.item] if each.item else each.fields.values()
    return found


@cache
def all_keys(root: Shape) -> frozenset[str]:
    return frozenset(key for shape in nested_models(root) for key in shape.fields)


@cache
def _fields(model: type[Keys]) -> dict[str, Shape]:
    fields = {}
    for attribute, info in model.model_fields.items():
        shape = _shape(info.annotation, info.alias or attribute, traits_of(model, attribute))
        shape.attribute, shape.required = attribute, info.is_required()
        fields[shape.key] = shape
    return fields


def _shape(annotation: Any, key: str, traits: Trait) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType) and NoneType not in arguments:
        text, mapping = (_shape(argument, key, traits) for argument in arguments)
        return replace(mapping, instead=text)
    if origin in (Union, UnionType, Annotated):
        return _shape(arguments[0], key, traits)
    if origin is Literal:
        return Shape("choice", key, traits, choices=arguments)
    if origin in (list, dict):
        item = _shape(arguments[-1], key, traits)
        return Shape("list" if origin is list else "table", key, traits, item=item)
    if issubclass(annotation, Keys):
        return Shape("keys", key, traits, model=annotation, fields=_fields(annotation))
    return Shape(_KINDS[annotation], key, traits)

"""The kinds of value that a spec holds."""

import enum
from collections.abc import Container, Iterator
from copy import copy
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, GetCoreSchemaHandler, PrivateAttr
from pydantic_core import core_schema

from lessonkit.problems import NOWHERE, Position


class Text(str):
    """A value exactly as typed, which knows where it stands."""

    at: Position = NOWHERE
    first_line: Position | None = None
    """Where the text starts if it is a literal block, whose lines are the file's lines."""
    with_quotes: str | None = None
    """The value as it stands in the file, if YAML took quotes off it: `'hi'` for the text `hi`."""

    @classmethod
    def placed(cls, text: str, at: Position, first_line: Position | None = None) -> Self:
        made = cls(text)
        made.at, made.first_line = at, first_line
        return made

    def line_at(self, number: int) -> Position:
        """The place of the text's own line `number`, counted from 1."""
        if self.first_line is None:
            return self.at
        return Position(self.first_line.file, self.first_line.line + number - 1, self.first_line.column)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, __: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        def keep(value: Any, validate: core_schema.ValidatorFunctionWrapHandler) -> "Text":
            return value if isinstance(value, cls) else cls(validate(value))

        return core_schema.no_info_wrap_validator_function(keep, core_schema.str_schema())


class Trait(enum.Flag):
    """Says what a key is. It stands in the annotation of the key's field."""

    PROSE = enum.auto()
    """It is Markdown, so its fences are run."""
    VERBATIM = enum.auto()
    """It is a piece of a program, where YAML's own signs are ordinary characters."""
    PYTHON = enum.auto()
    """It may hold a Python string, with a backslash of its own."""
    CODE = enum.auto()
    """It is a whole program, whose comments may be claims."""
    LINE_BY_LINE = enum.auto()
    """Its meaning changes if its lines are joined."""
    HASH_LINES = enum.auto()
    """A line of it may open with `#`, which YAML would take for a comment."""
    NAME = enum.auto()
    """It holds no comma, so `a, b` is a list that lacks its brackets."""
    FILLED = enum.auto()
    """It may not be left empty for later, since that would change what the step does."""
    BLANK = enum.auto()
    """Left empty, it is the empty text."""
    BLANK_ITEMS = enum.auto()
    """An item of it that is left empty is the empty text."""
    ASIDE = enum.auto()
    """Nothing depends on it, so the rest is still proven when it is faulty."""


T = TypeVar("T")

Verbatim = Annotated[T, Trait.VERBATIM]
Filled = Annotated[T, Trait.FILLED]
Aside = Annotated[T, Trait.ASIDE]

ONE_OR_MORE = BeforeValidator(lambda value: value if isinstance(value, list) else [value])

Many = Annotated[list[T], ONE_OR_MORE]
"""A list, or a single value that stands for a list of one."""

Flag = bool
"""`yes` or `no`."""

Count = int
"""A whole number above zero."""


class Keys(BaseModel):
    """A mapping in a spec. An attribute's docstring is its hover help and its entry in the key reference."""

    # Not use_attribute_docstrings: it would parse the source once for each model at every start.
    model_config = ConfigDict(extra="forbid", defer_build=True)

    short_form: ClassVar[str | None] = None
    """The key that a bare value (text or list) stands for: `callout: Hi` is `callout: {text: Hi}`."""

    _at: Position = PrivateAttr(NOWHERE)
    _places: dict[str, Position] = PrivateAttr(default_factory=dict)

    @classmethod
    def placed(cls, values: dict[str, Any], at: Position, places: dict[str, Position]) -> Self:
        """Makes one from values that the reader has checked."""
        # Copying a blank is several times as fast as working out every default again.
        blank, mutable = _blank(cls)
        made = cast(Self, blank).model_copy(update={key: copy(value) for key, value in mutable} | values)
        made.__pydantic_fields_set__ = set(values)
        made.__pydantic_private__ = {**(made.__pydantic_private__ or {}), "_at": at, "_places": places}
        return made

    @property
    def at(self) -> Position:
        return self._at

    def at_key(self, key: str) -> Position:
        """Where the value of `key` (as typed: `assert`) stands, or the mapping itself if it is absent."""
        return self._places.get(key, self._at)


@cache
def traits_of(model: type[Keys], attribute: str) -> Trait:
    """Collects the traits that stand anywhere in a field's annotation."""
    field = model.model_fields[attribute]
    traits = Trait(0)
    parts = [field.annotation, *field.metadata]
    for part in parts:
        if isinstance(part, Trait):
            traits |= part
        parts += get_args(part)
    return traits


def prose_in(keys: Keys, skip: Container[str] = ()) -> Iterator[Text]:
    """Yields all the prose under `keys` in the order of the fields, but not that of the attributes `skip`."""
    model, stated = type(keys), keys.model_fields_set
    for attribute in model.model_fields:
        if attribute not in stated or attribute in skip:
            continue
        for item in _items(getattr(keys, attribute)):
            if isinstance(item, Keys):
                yield from prose_in(item)
            elif isinstance(item, Text) and Trait.PROSE in traits_of(model, attribute):
                yield item


def _items(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else [value]


@cache
def _blank(model: type[Keys]) -> tuple[Keys, list[tuple[str, Any]]]:
    """A model with all its defaults, and those of them that copies must not share."""
    blank = model.model_construct()
    return blank, [
        (key, value) for key, value in vars(blank).items() if isinstance(value, list | dict | Keys)
    ]

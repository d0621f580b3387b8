"""Defines the kinds of value that a spec holds."""

import enum
from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from lessonkit.problems import NOWHERE, LessonError, Position

MAX_COUNT = 999_999


class Text(str):
    """Holds a value exactly as typed, and knows where it stands."""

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
        """Returns the place of the text's own line `number`, counted from 1."""
        if self.first_line is None:
            return self.at
        return Position(self.first_line.file, self.first_line.line + number - 1, self.first_line.column)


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
    INPUT = enum.auto()
    """It is typed into a program. An item that is left empty is an empty line."""
    OUTPUT = enum.auto()
    """It is what a program prints. Left empty, it says that nothing is printed."""
    PUBLIC = enum.auto()
    """Students read it, so a line such as `answer: 5` in its block is a key that slipped in."""
    HASH_LINES = enum.auto()
    """A line of it may open with `#`, which YAML would take for a comment."""
    NAME = enum.auto()
    """It holds no comma, so `a, b` is a list that lacks its brackets."""
    MANY = enum.auto()
    """A single value may stand for its list."""
    SWITCH = enum.auto()
    """`yes` stands for its mapping with no keys, and `no` for none."""
    FILLED = enum.auto()
    """It may not be left empty for later, since that would change what the step does."""
    ASIDE = enum.auto()
    """Nothing depends on it, so the rest is still proven when it is faulty."""


T = TypeVar("T")

Verbatim = Annotated[T, Trait.VERBATIM]
Filled = Annotated[T, Trait.FILLED]
Aside = Annotated[T, Trait.ASIDE]
Many = Annotated[list[T], Trait.MANY]
Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]


class Invalid(LessonError, ValueError):
    """Lets a validator give its problems a place and a detail. A plain ValueError stands at the value."""


class Entries(dict[str, Any]):
    """Holds a mapping's values for validation, with its own place and theirs."""

    def __init__(self, values: dict[str, Any], at: Position, places: dict[str, Position]) -> None:
        super().__init__(values)
        self.at, self.places = at, places


class Keys(BaseModel):
    """Models a mapping. An attribute's docstring is its hover help and its entry in the key reference."""

    # Not use_attribute_docstrings: it would parse the source once for each model at every start.
    model_config = ConfigDict(extra="forbid", arbitrary_types_allowed=True, defer_build=True)

    short_form: ClassVar[str | None] = None
    """The key that a bare value (text or list) stands for: `callout: Hi` is `callout: {text: Hi}`."""

    _entries: Entries | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _keep_places(cls, data: Any, validate: Callable[[Any], Self]) -> Self:
        keys = validate(data)
        if isinstance(data, Entries):
            keys._entries = data
        return keys

    @property
    def at(self) -> Position:
        entries = self._entries
        return NOWHERE if entries is None else entries.at

    def at_key(self, key: str) -> Position:
        """Returns the place of the value of `key` (as typed: `assert`), or of the mapping if it has none."""
        entries = self._entries
        return NOWHERE if entries is None else entries.places.get(key, entries.at)


Model = TypeVar("Model", bound=Keys)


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

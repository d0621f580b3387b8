"""A model of the tests' own shows what a new field or validator gets with no further code."""

from typing import Literal

import pytest
from pydantic import Field, field_validator, model_validator

from lessonkit.problems import LessonError, Position, Problem
from lessonkit.spec.models import Card, Code, Prose
from lessonkit.spec.read import parse_as
from lessonkit.spec.values import Count, Invalid, Keys, Many, Text, prose_in


class Span(Keys):
    first: Count
    last: Count

    @model_validator(mode="after")
    def _runs_forwards(self):
        if self.last < self.first:
            raise Invalid(Problem(self.at_key("last"), "`last` comes before `first`", "Swap them."))
        if self.last == self.first:
            raise ValueError("this span is empty")
        return self


class Sheet(Keys):
    name: Text | None = None
    spans: list[Span] = Field([], max_length=2)
    theme: Literal["light", "dark"] = "light"
    reveal: bool = False
    scheme: Many[Prose] = Field([])
    cards: Many[Card] = Field([])
    wrong: Code | None = None

    @field_validator("name")
    @classmethod
    def _is_one_word(cls, name):
        if " " in name:
            raise ValueError("a name is one word")
        return name


def problems(text):
    with pytest.raises(LessonError) as caught:
        parse_as(Sheet, text.encode(), "s.yaml")
    return list(caught.value.problems)


def test_validators_run_and_all_their_problems_have_places():
    text = "name:  two words\nspans:\n  - first: 2\n    last: 1\n  - {first: 3, last: 3}\nreveal: maybe"
    assert problems(text) == [
        Problem(Position("s.yaml", 1, 8), "a name is one word"),
        Problem(Position("s.yaml", 4, 11), "`last` comes before `first`", "Swap them."),
        Problem(Position("s.yaml", 5, 5), "this span is empty"),
        Problem(Position("s.yaml", 6, 9), "`reveal` takes `yes` or `no`, not `maybe`"),
    ]


def test_a_validator_never_sees_a_faulty_value():
    (problem,) = problems("spans:\n  - first: 2\n    last: 0")
    assert problem.message == "`last` takes a whole number from 1 to 999,999, not `0`"


def test_any_constraint_of_pydantic_is_reported_at_its_value():
    (problem,) = problems("spans:\n" + "  - {first: 1, last: 2}\n" * 3)
    assert problem.at == Position("s.yaml", 2, 3)
    assert "at most 2 items" in problem.detail


def test_a_key_is_one_field():
    sheet = parse_as(Sheet, b"theme: Dark\nreveal: Yes\nscheme: A point\ncards: Hi\nwrong: d = {1: 2}", "s")
    assert (sheet.theme, sheet.reveal, sheet.wrong) == ("dark", True, "d = {1: 2}")
    assert list(prose_in(sheet)) == ["A point", "Hi"]
    assert problems("wrong: a = 1\n  b = 2")[0].message == "YAML would join these lines of `wrong` into one"

"""Finds the place, in today's trace table, of work that a student saved in the table of an earlier page.

That table had no spare rows and a column for each name alone. It printed each row's line or pass, and a dash
where a name had no value. Students wrote in all its other cells.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lessonkit.document import blocks as b
from lessonkit.document.inline import plain
from lessonkit.formats.programs import Asked, trace_tables


class EarlierTable(NamedTuple):
    texts: list[str]
    """Its heading and its cells, as students saw them."""
    key: list[str]
    places: list[int]
    """For each cell that they wrote in, the index of today's field."""
    blank: list[str]
    """Today's fields, with the line numbers that were printed then."""


def earlier_table(asked: Asked) -> EarlierTable | None:
    if not (asked.answer and asked.answer.columns):
        return None
    blank, _ = trace_tables(asked)
    fields = [
        (row, column) for row, cells in enumerate(blank.rows) for column, it in enumerate(cells) if not it
    ]
    kinds = enumerate(asked.answer.columns)
    names = {column: blank.head[column][0].text for column, kind in kinds if kind in ("value", "test")}
    head = list(dict.fromkeys(names.values()))
    earlier = EarlierTable([plain(blank.head[0]), *head], [], [], [""] * len(fields))
    for row, (first, values) in enumerate(_rows(asked.answer, blank, names)):
        earlier.texts.append(first)
        if (row, 0) in fields:
            earlier.blank[fields.index((row, 0))] = first
        for name in head:
            earlier.texts.append("" if name in values else "–")
            if name in values:
                column, value = values[name]
                if (row, column) not in fields:
                    return None
                earlier.key.append(value)
                earlier.places.append(fields.index((row, column)))
    return earlier


def _rows(
    answer: b.Answer, blank: b.Table, names: dict[int, str]
) -> Iterator[tuple[str, dict[str, tuple[int, str]]]]:
    """Yields each earlier row's first cell, and each name's value with its column today."""
    known: dict[str, str] = {}
    passes = 0
    for step in (step for step in answer.moments if not step.call):
        variables = dict(step.variables)
        headed = ((column, plain(blank.head[column])) for column in names)
        values = {names[column]: (column, variables[text]) for column, text in headed if text in variables}
        now = {name: value for name, (_, value) in values.items()}
        if answer.columns[0] == "pass":
            if any(column in names for _, column, _ in step.cells):
                passes += 1
                yield str(passes), values
        elif not now.items() <= known.items():
            yield str(step.line), values
        known |= now

"""Masks the values that PyYAML would misread, in a copy of the file where every value keeps its place."""

import re
from typing import NamedTuple

from lessonkit.spec.shapes import Shape, all_keys
from lessonkit.spec.source import Source
from lessonkit.spec.yaml.nodes import Node, Place

DASH = re.compile(r"-(?:[ \t\xa0]+|$)")
WORD_KEY = re.compile(r"([a-z_]+):(?:\s|$)")
_FILLED = re.compile(r"\s*+(?:[^#]|#: )")
_BLANK = 1 << 30


class Span(NamedTuple):
    """Says where a value stands: from a row and column up to the row `stop`."""

    row: int
    column: int
    stop: int
    owner: int
    """The column of its key or dash."""
    after_key: bool
    """It starts on its key's line, where YAML allows no further key or dash."""


class MaskedFile:
    def __init__(self, source: Source, root: Shape) -> None:
        self.source, self._keys = source, all_keys(root)
        self.typed = source.lines
        self.lines = list(source.lines)
        self.indents = [len(line) - len(line.lstrip(" ")) if line.strip() else _BLANK for line in self.lines]
        self.filled = [bool(_FILLED.match(line)) for line in self.lines]
        """Whether each line holds more than space or a comment. `#: ...` is a term of a vocabulary."""
        self.set_aside: dict[Place, Node] = {}
        """The real values, by the place where their masks end."""

    def text(self) -> str:
        return "\n".join(self.lines).removesuffix("\n") + "\n"

    def filled_rows(self, start: int, stop: int) -> list[int]:
        return [row for row in range(start, stop) if self.filled[row]]

    def next_filled(self, start: int, stop: int) -> int:
        while start < stop and not self.filled[start]:
            start += 1
        return start

    def end_of(self, row: int, owner: int, stop: int, dashes: bool = False) -> int:
        """Finds the row after all that belongs to the key or dash in column `owner`."""
        for below in range(row + 1, stop):
            indent = self.indents[below]
            if indent <= owner and self.filled[below]:
                line = self.typed[below]
                if indent < owner or not (line[indent] in "]}" or (dashes and DASH.match(line, indent))):
                    return below
        return stop

    def first_line(self, span: Span) -> str:
        return self.typed[span.row][span.column :].rstrip()

    def whole(self, span: Span) -> str:
        return "\n".join([self.typed[span.row][span.column :], *self.typed[span.row + 1 : span.stop]])

    def known_key(self, line: str) -> str | None:
        """Names the key that `line` opens with, if any of the models has it."""
        key = WORD_KEY.match(line)
        return key[1] if key and key[1] in self._keys else None

    def clear_unfilled(self, start: int, stop: int) -> None:
        """Empties lines of space or comment, where a tab would upset libyaml."""
        for row in range(start, stop):
            if not self.filled[row]:
                self.lines[row] = ""

    def keep(self, span: Span, text: str, end: Place | None = None) -> None:
        """Takes the value to be `text`, whatever YAML would make of it."""
        end = end or (span.row, span.column + len(text))
        self._mask(span, Node("text", self.source.at(span.row, span.column), end, text))

    def drop(self, span: Span) -> None:
        self._mask(span, Node("faulty", self.source.at(span.row, span.column), (span.row, span.column)))

    def refuse(self, span: Span, message: str, detail: str = "", at: Place | None = None) -> None:
        self.source.report(self.source.at(*(at or (span.row, span.column))), message, detail)
        self.drop(span)

    def drop_entry(self, row: int, column: int, stop: int, first: bool, dashed: bool) -> None:
        """Puts a faulty key or item in `column`, in place of lines that cannot be read."""
        before = self.lines[row][:column] if first else " " * column
        self.lines[row] = f"{before}- " if dashed else before
        self.drop(Span(row, len(self.lines[row]), stop, -1, False))
        if not dashed:
            self.lines[row] += ":"

    def keep_key(self, row: int, column: int, key: str) -> None:
        line, end = self.lines[row], column + len(key)
        self.lines[row] = line[:column] + "x" * len(key) + line[end:]
        self.set_aside[row, end] = Node("text", self.source.at(row, column), (row, end), key)

    def space_out(self, row: int, start: int, end: int) -> None:
        """Makes plain spaces of the tabs and no-break spaces after a colon or dash."""
        line = self.lines[row]
        self.lines[row] = line[:start] + " " * (end - start) + line[end:]

    def mended(self, span: Span, value: str) -> str:
        """Words the advice that shows the value's line with `value` in its place."""
        before = self.typed[span.row][: span.column]
        gap = " " if before.endswith(":") else ""
        return f"Write:\n{before}{gap}{value}"

    def _mask(self, span: Span, node: Node) -> None:
        # Dashes may stand in their key's own column, but a mask may not.
        before = self.lines[span.row][: span.column].ljust(span.owner + 1)
        self.lines[span.row] = before + (" x" if before.endswith((":", "-")) else "x")
        self.lines[span.row + 1 : span.stop] = [""] * (span.stop - span.row - 1)
        self.set_aside[span.row, len(self.lines[span.row])] = node

"""Turns a file's nodes into the plain data that pydantic validates, with every short form written out.

A value that cannot be read as its key's kind stays a node, which no field accepts.
"""

import re
from collections.abc import Iterator
from typing import Any

from lessonkit.problems import Position
from lessonkit.spec import advice
from lessonkit.spec.models import Step
from lessonkit.spec.shapes import FLAGS, Shape, shape_of
from lessonkit.spec.source import Source
from lessonkit.spec.values import Entries, Keys, Text, Trait
from lessonkit.spec.yaml.brackets import split_at_comma
from lessonkit.spec.yaml.escapes import escape_fault
from lessonkit.spec.yaml.nodes import Node
from lessonkit.spec.yaml.outline import parse

Location = tuple[str | int, ...]
"""The keys and indexes that lead to a value, as in pydantic's errors."""


class LoadedFile:
    def __init__(self, source: Source, model: type[Keys]) -> None:
        self.source, self.shape = source, shape_of(model)
        self.root = parse(source, self.shape) or Node("keys", Position(source.file), (0, 0))
        self.origins: dict[Location, tuple[Node, Shape]] = {}
        self.data = self._value(self.root, self.shape, ())

    def _value(self, node: Node, shape: Shape, location: Location) -> Any:
        self.origins[location] = node, shape
        if node.kind == "faulty":
            return node
        if shape.kind == "text":
            return self._text(node, shape)
        if shape.kind == "list" and node.kind == "list":
            return self._list(node, shape, location)
        if shape.kind == "table" and node.kind == "keys":
            return self._table(node, shape, location)
        if shape.kind == "keys" and node.kind == "keys" and not _is_bracketed_text(node, shape):
            return self._keys(node, shape, location)
        if not (short := shape.short):
            return _word(node, shape)
        if node.kind == "text" and not node.style and (fault := advice.several_in_one(node.text, shape)):
            return self._refuse(node.at, *fault)
        if shape.instead:
            return self._value(node, short, location)
        if shape.many:
            return [self._value(node, short, (*location, 0))]
        value = self._value(node, short, (*location, short.key))
        return Entries({short.key: value}, node.at, {short.key: node.at})

    def _refuse(self, at: Position, message: str, detail: str = "") -> Node:
        self.source.report(at, message, detail)
        return Node("faulty", at, (0, 0))

    def _text(self, node: Node, shape: Shape) -> Text | Node:
        if node.kind != "text":
            typed = self._typed(node)
            return Text.placed(typed, node.at) if typed else node
        if node.style == '"' and (fault := escape_fault(node.text, self._typed(node) or "", shape)):
            return self._refuse(node.at, *fault)
        text = Text.placed(node.text, node.at)
        if node.style == "|":
            text.first_line = self._first_line(node)
        elif node.style in ("'", '"'):
            text.with_quotes = self._typed(node)
        return text

    def _typed(self, node: Node) -> str | None:
        """Returns a value's own characters in the file, if they are on one line."""
        row, column = node.end
        if row != node.at.line - 1:
            return None
        return self.source.lines[row][node.at.column - 1 : column].rstrip()

    def _first_line(self, node: Node) -> Position:
        for row, line in enumerate(node.text.split("\n"), node.at.line):
            if line:
                return self.source.at(node.at.line, max(0, len(self.source.lines[row]) - len(line)))
        return self.source.at(node.at.line, 0)

    def _list(self, node: Node, shape: Shape, location: Location) -> list[Any] | Node:
        if node.style == "[" and (fault := split_at_comma(node)):
            return self._refuse(node.at, *fault)
        return [self._item(child, shape, (*location, index)) for index, child in enumerate(node.children)]

    def _table(self, node: Node, shape: Shape, location: Location) -> dict[Text | Node, Any]:
        table = {}
        for key, child in self._pairs(node):
            table[self._text(key, shape)] = self._item(child, shape, (*location, key.text))
        return table

    def _item(self, node: Node, shape: Shape, location: Location) -> Any:
        assert shape.item
        if node.empty and Trait.INPUT not in shape.traits:
            return self._refuse(node.at, f"this item of `{shape.key}` is empty", "Fill it in or delete it.")
        return self._value(node, shape.item, location)

    def _pairs(self, node: Node) -> Iterator[tuple[Node, Node]]:
        """Yields a mapping's own keys, then those that `<<` brings in."""
        seen: dict[str, Node] = {}
        stack = [node]
        while stack:
            mapping = stack.pop()
            for key, value in mapping.pairs():
                if key.kind != "text":
                    if key.kind != "faulty":
                        self._refuse(key.at, "a key is a word, not a list", "Put this one in quotes.")
                elif key.text == "<<" and not key.style:
                    merged = value.children if value.kind == "list" else [value]
                    stack += [each for each in reversed(merged) if each.kind == "keys"]
                    if any(each.kind in ("text", "list") for each in merged):
                        self._refuse(value.at, "`<<` takes an alias of keys, such as `*name`")
                elif key.text not in seen:
                    seen[key.text] = key
                    yield key, value
                elif mapping is node:
                    self._refuse(key.at, *advice.repeated_key(key, seen[key.text]))

    def _keys(self, node: Node, shape: Shape, location: Location) -> Entries:
        entries = Entries({}, node.at, {})
        meant: dict[str, Node] = {}
        pairs = list(self._pairs(node))
        for key, child in pairs:
            name = key.text
            if name not in shape.fields:
                # Filed under the key that was meant, which is then not reported as missing too.
                name = advice.meant_key(name, shape, self.shape) or name
                faulty = self._refuse(key.at, *advice.unknown_key(key.text, shape, self.shape))
                entries.setdefault(name, faulty)
            meant[name] = key
            if not (field := shape.field_for(key.text)):
                continue
            if field.key == "answer":
                child = self._answer(child, pairs)
            if child.empty and Trait.OUTPUT not in field.traits:
                if field.may_be_empty:
                    continue
                child = self._refuse(child.at, *advice.empty_value(field))
            entries[field.key] = self._value(child, field, (*location, field.key))
            entries.places[field.key] = child.at
        if shape.model is Step and not node.has_faulty_key:
            for fault in advice.stage_faults(node, meant):
                self._refuse(*fault)
        return entries

    def _answer(self, node: Node, siblings: list[tuple[Node, Node]]) -> Node:
        """Takes `[1, 2]` for several options only where it is not itself what a program might print."""
        if node.kind != "list" or node.style != "[" or not (typed := self._typed(node)):
            return node
        listed = [item for key, each in siblings if key.text == "options" for item in each.children]
        options = set(map(self._spelling, listed))
        several = typed not in options and not options.isdisjoint(map(self._spelling, node.children))
        return node if several else Node("text", node.at, node.end, typed)

    def _spelling(self, node: Node) -> str | None:
        return node.text if node.kind == "text" else self._typed(node)


def _word(node: Node, shape: Shape) -> Any:
    """Reads a number, a `yes` or `no`, or a choice, in any case."""
    word = node.text.strip().lower()
    if shape.kind == "count" and re.fullmatch(r"\d{1,9}(\.0+)?", word):
        return int(float(word))
    if shape.kind == "flag" and word in FLAGS:
        return FLAGS[word]
    if Trait.SWITCH in shape.traits and word in FLAGS:
        return Entries({}, node.at, {}) if FLAGS[word] else None
    return next((choice for choice in shape.choices if choice.lower() == word), node)


def _is_bracketed_text(node: Node, shape: Shape) -> bool:
    """Tells `{1, 2}` and `{{ name }}` from keys, where a short form may stand."""
    if shape.instead:  # Python prints a dictionary's keys in quotes.
        return not any(key.text in shape.fields and not key.style for key, _ in node.pairs())
    bracketed = node.style == "[" and shape.short is not None
    return bracketed and not any(shape.takes_as_key(key.text) for key, _ in node.pairs())

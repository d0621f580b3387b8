"""Nodes become models. A value that does not fit its key is reported and left out."""

import re
from collections.abc import Iterator
from typing import Any

from lessonkit.problems import Position
from lessonkit.spec import advice
from lessonkit.spec.shapes import FLAGS, MAX_COUNT, Shape
from lessonkit.spec.source import Source
from lessonkit.spec.values import Text, Trait
from lessonkit.spec.yaml.escapes import escape_fault
from lessonkit.spec.yaml.nodes import Node

FAULTY: Any = object()


class Binder:
    def __init__(self, source: Source, root: Shape) -> None:
        self.source, self.root = source, root

    def value(self, node: Node, shape: Shape) -> Any:
        if node.kind == "faulty":
            return FAULTY
        if shape.kind == "text":
            return self._text(node, shape)
        if shape.kind == "list" and node.kind == "list":
            return self._list(node, shape)
        if shape.kind == "table" and node.kind == "keys":
            return self._table(node, shape)
        if shape.kind == "keys" and node.kind == "keys" and not _is_bracketed_text(node, shape):
            return self._keys(node, shape)
        if short := shape.short:
            if node.kind == "text" and not node.style and (fault := advice.several_in_one(node.text, shape)):
                return self._fault(node.at, *fault)
            value = self.value(node, short)
            if value is FAULTY:
                return FAULTY
            if shape.many:
                return [value]
            return shape.model.placed({short.attribute: value}, node.at, {short.key: node.at})
        return self._word(node, shape)

    def _fault(self, at: Position, message: str, detail: str = "") -> Any:
        self.source.report(at, message, detail)
        return FAULTY

    def _word(self, node: Node, shape: Shape) -> Any:
        word = node.text.strip().lower()
        if shape.kind == "count" and re.fullmatch(r"\d{1,9}(\.0+)?", word) and 0 < float(word) <= MAX_COUNT:
            return int(float(word))
        if shape.kind == "flag" and word in FLAGS:
            return FLAGS[word]
        if shape.switch and word in FLAGS:
            return shape.model.placed({}, node.at, {}) if FLAGS[word] else None
        for choice in shape.choices:
            if choice.lower() == word:
                return choice
        return self._fault(node.at, *advice.wrong_kind(node, shape))

    def _text(self, node: Node, shape: Shape) -> Any:
        if node.kind != "text":
            typed = self._typed(node)
            return Text.placed(typed, node.at) if typed else self._word(node, shape)
        if node.style == '"' and (fault := escape_fault(node.text, self._typed(node) or "", shape)):
            return self._fault(node.at, *fault)
        text = Text.placed(node.text, node.at)
        if node.style == "|":
            text.first_line = self._first_line(node)
        elif node.style in ("'", '"'):
            text.with_quotes = self._typed(node)
        return text

    def _typed(self, node: Node) -> str | None:
        """A value's own characters in the file, if they are on one line."""
        row, column = node.end
        return (
            self.source.lines[row][node.at.column - 1 : column].rstrip() if row == node.at.line - 1 else None
        )

    def _first_line(self, node: Node) -> Position:
        for row, line in enumerate(node.text.split("\n"), node.at.line):
            if line:
                return self.source.at(node.at.line, max(0, len(self.source.lines[row]) - len(line)))
        return self.source.at(node.at.line, 0)

    def _list(self, node: Node, shape: Shape) -> Any:
        assert shape.item
        if shape.required and not node.children:
            return self._fault(node.at, f"`{shape.key}` needs at least one item")
        if node.style == "[" and (message := advice.split_at_comma(node)):
            return self._fault(node.at, message, "Put quotes round each item, or each on a line after `- `.")
        items = [self._item(child, shape.item) for child in node.children]
        return [item for item in items if item is not FAULTY]

    def _item(self, node: Node, shape: Shape) -> Any:
        if node.empty and Trait.BLANK_ITEMS not in shape.traits:
            return self._fault(node.at, f"this item of `{shape.key}` is empty", "Fill it in or delete it.")
        return self.value(node, shape)

    def _table(self, node: Node, shape: Shape) -> Any:
        assert shape.item
        pairs = [(self._text(key, shape), self._item(value, shape.item)) for key, value in self._pairs(node)]
        return {key: value for key, value in pairs if key is not FAULTY and value is not FAULTY}

    def _pairs(self, node: Node) -> Iterator[tuple[Node, Node]]:
        """A mapping's own keys, then those that `<<` brings in."""
        seen: dict[str, Node] = {}
        stack = [node]
        while stack:
            mapping = stack.pop()
            for key, value in mapping.pairs():
                if key.kind != "text":
                    if key.kind != "faulty":
                        self._fault(key.at, "a key is a word, not a list", "Put this one in quotes.")
                elif key.text == "<<" and not key.style:
                    merged = value.children if value.kind == "list" else [value]
                    stack += [each for each in reversed(merged) if each.kind == "keys"]
                    if any(each.kind in ("text", "list") for each in merged):
                        self._fault(value.at, "`<<` takes an alias of keys, such as `*name`")
                elif key.text not in seen:
                    seen[key.text] = key
                    yield key, value
                elif mapping is node:
                    self._fault(key.at, *advice.repeated_key(key, seen[key.text]))

    def _keys(self, node: Node, shape: Shape) -> Any:
        values: dict[str, Any] = {}
        places: dict[str, Position] = {}
        meant: dict[str, Node] = {}
        pairs = list(self._pairs(node))
        for key, child in pairs:
            name, field = key.text, shape.field_for(key.text)
            if name not in shape.fields:
                name = advice.meant_key(name, shape, self.root) or ""
                self._fault(key.at, *advice.unknown_key(key.text, shape, self.root))
            meant[name] = key
            if name == "answer":
                child = self._answer(child, pairs)
            value = self._field(child, field) if field else FAULTY
            if field and value is not FAULTY and value is not None:
                values[field.attribute], places[name] = value, child.at
        # A line that could not be read may hold what seems to be missing.
        if not any(key.kind == "faulty" for key in node.children[::2]):
            for fault in advice.missing_keys(node, shape, meant):
                self._fault(*fault)
        return shape.model.placed(values, node.at, places)

    def _field(self, node: Node, shape: Shape) -> Any:
        if not node.empty or Trait.BLANK in shape.traits:
            return self.value(node, shape)
        return None if shape.may_be_empty else self._fault(node.at, *advice.empty_value(shape))

    def _answer(self, node: Node, siblings: list[tuple[Node, Node]]) -> Node:
        """`[1, 2]` names several options only where it is not itself what a program might print."""
        if node.kind != "list" or node.style != "[" or not (typed := self._typed(node)):
            return node
        listed = [item for key, each in siblings if key.text == "options" for item in each.children]
        options = set(map(self._spelling, listed))
        several = typed not in options and not options.isdisjoint(map(self._spelling, node.children))
        return node if several else Node("text", node.at, node.end, typed)

    def _spelling(self, node: Node) -> str | None:
        return node.text if node.kind == "text" else self._typed(node)


def _is_bracketed_text(node: Node, shape: Shape) -> bool:
    """`{1, 2}` or `{{ name }}` where a short form may stand."""
    bracketed = node.style == "[" and shape.short is not None
    return bracketed and not any(shape.takes_as_key(key.text) for key, _ in node.pairs())

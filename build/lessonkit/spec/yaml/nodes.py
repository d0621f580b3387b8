"""Builds from PyYAML's events a tree that keeps text, positions and repeated keys, within stated limits."""

from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

from lessonkit.problems import Position
from lessonkit.spec.source import Source

MAX_DEPTH = 50
MAX_VALUES = 500_000
MAX_CHARACTERS = 10_000_000
TOO_DEEP = f"lists and keys are nested more than {MAX_DEPTH} deep, the limit"

Place = tuple[int, int]
"""A row and a column, from 0."""


@dataclass(eq=False, slots=True)
class Node:
    kind: Literal["text", "list", "keys", "faulty"]
    """A faulty value has been reported already."""
    at: Position
    end: Place
    text: str = ""
    style: str = ""
    """A quote, `|` or `>` for text; `[` for a list or mapping in brackets."""
    children: list["Node"] = field(default_factory=list)
    """A list's items, or a mapping's keys and values in turn."""
    anchored: bool = False

    @property
    def empty(self) -> bool:
        return self.kind == "text" and not self.text and self.style not in ("'", '"')

    @property
    def has_faulty_key(self) -> bool:
        """Tells whether a line could not be read, which may hold what seems to be missing."""
        return any(key.kind == "faulty" for key in self.children[::2])

    def pairs(self) -> list[tuple["Node", "Node"]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))


def build_tree(source: Source, text: str, set_aside: dict[Place, Node]) -> Node | None:
    """Parses `text`. `set_aside` holds the values that are masked in it."""
    try:
        return _build_tree(source, yaml.CBaseLoader(text), set_aside)
    except yaml.MarkedYAMLError as error:
        mark: Any = error.problem_mark
        raise source.stop(
            source.at(min(mark.line, len(source.lines) - 1), mark.column),
            "this line cannot be read as YAML",
            "Check that it lines up with its neighbours and that each bracket and quote is closed.\n"
            "Put quotes round a value that holds any of  : # , [ ] { }",
        ) from None


def _build_tree(source: Source, parser: Any, set_aside: dict[Place, Node]) -> Node | None:
    documents: list[Node] = []
    siblings = documents
    opened: list[tuple[Node, str | None, int, int]] = []
    anchors: dict[str, tuple[Node, int, int]] = {}
    values = characters = 0
    while event := parser.get_event():
        if isinstance(event, yaml.CollectionEndEvent):
            node, anchor, values_before, characters_before = opened.pop()
            mark: Any = event.end_mark
            node.end = mark.line, mark.column
            siblings = opened[-1][0].children if opened else documents
            if anchor:
                anchors[anchor] = node, values - values_before, characters - characters_before
        if not isinstance(event, yaml.NodeEvent):
            continue
        node = _node(source, event, set_aside)
        at, size = node.at, (1, len(node.text))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor in anchors:
                node, size = anchors[event.anchor][0], anchors[event.anchor][1:]
            else:
                message = f"no `&{event.anchor}` stands above this"
                source.report(at, message, "If it is text, put it in quotes.")
        elif event.anchor:
            node.anchored = source.has_anchors = True
            if isinstance(event, yaml.ScalarEvent):
                anchors[event.anchor] = node, *size
        siblings.append(node)
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((node, event.anchor, values, characters))
            siblings = node.children
        values, characters = values + size[0], characters + size[1]
        if len(opened) > MAX_DEPTH:
            raise source.stop(at, TOO_DEEP)
        if values > MAX_VALUES or characters > MAX_CHARACTERS:
            limit = f"{MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters"
            raise source.stop(at, f"with its aliases written out, this file is over the limit of {limit}")
    return documents[0] if documents else None


def _node(source: Source, event: Any, set_aside: dict[Place, Node]) -> Node:
    start, stop = event.start_mark, event.end_mark
    at, end = source.at(start.line, start.column), (stop.line, stop.column)
    if isinstance(event, yaml.ScalarEvent):
        if not event.tag:
            return set_aside.get(end) or Node("text", at, end, event.value, event.style or "")
        source.report(at, "YAML takes a word that opens with `!` for a tag", "Put this value in quotes.")
    elif isinstance(event, yaml.CollectionStartEvent):
        kind: Literal["list", "keys"] = "list" if isinstance(event, yaml.SequenceStartEvent) else "keys"
        return Node(kind, at, end, style="[" if event.flow_style else "")
    return Node("faulty", at, end)

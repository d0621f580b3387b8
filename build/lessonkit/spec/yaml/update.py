"""Rewrites values in a lesson's file for `check --update`, and leaves every other byte alone."""

import codecs
import difflib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lessonkit.problems import LessonError, Position, Problem
from lessonkit.spec.models import Lesson
from lessonkit.spec.shapes import shape_of
from lessonkit.spec.source import LINE_BREAK, UNSHOWABLE, decode, open_source, read_bytes
from lessonkit.spec.yaml.nodes import Node
from lessonkit.spec.yaml.outline import parse
from lessonkit.spec.yaml.write import dump_value, escaped

_BY_HAND = "Change it by hand."


class Slot(NamedTuple):
    parent: Node
    key: Node
    """The list itself, for an item."""
    value: Node


def apply_updates(path: Path, updates: Sequence[tuple[Position, str]]) -> str:
    """Gives the value at each position its new text. Returns the change as a unified diff."""
    if not updates:
        return ""
    data = read_bytes(path)
    old = decode(data)
    slots = _slots(data, str(path))
    by_place = {slot.value.at: slot for slot in slots}
    _refuse_unsafe(updates, by_place)
    wanted = {at: _ending_like(by_place[at].value, text) for at, text in updates}

    lines, breaks = LINE_BREAK.split(old), [*LINE_BREAK.findall(old), ""]
    for place in sorted(wanted, reverse=True):
        _rewrite(lines, breaks, by_place[place], wanted[place])
    new = "".join(line + ending for line, ending in zip(lines, breaks, strict=True))
    written = _encode_like(data, new)

    expected = [wanted.get(node.at, node.text) for _, _, node in slots]
    if [node.text for _, _, node in _slots(written, str(path))] != expected:
        raise LessonError(Problem(updates[0][0], "this value cannot be rewritten safely", _BY_HAND))
    if written != data:
        _replace(path, written)
    before, after = (LINE_BREAK.split(text.rstrip("\r\n")) for text in (old, new))
    diff = difflib.unified_diff(before, after, str(path), str(path), lineterm="")
    return "".join(f"{line}\n" for line in diff)


def _slots(data: bytes, file: str) -> list[Slot]:
    root = parse(open_source(data, file), shape_of(Lesson))
    return list(_walk(root, False)) if root else []


def _walk(parent: Node, shared: bool) -> Iterator[Slot]:
    pairs = parent.pairs() if parent.kind == "keys" else [(parent, item) for item in parent.children]
    for key, value in pairs:
        value.anchored |= shared or parent.anchored
        yield Slot(parent, key, value)
        yield from _walk(value, value.anchored)


def _refuse_unsafe(updates: Sequence[tuple[Position, str]], slots: dict[Position, Slot]) -> None:
    problems = []
    for at, text in updates:
        slot = slots.get(at)
        if slot is None or slot.value.kind == "faulty" or (slot.value.children and slot.value.style != "["):
            problems.append(Problem(at, "the file changed while it was checked", "Run the command again."))
        elif slot.value.anchored:
            message = "this value has an anchor (`&`), so other steps may share it"
            problems.append(Problem(at, message, _BY_HAND))
        elif found := UNSHOWABLE.search(text):
            code = f"U+{ord(found[0]):04X}"
            message = f"the new value holds a control character ({code}), which a lesson cannot"
            problems.append(Problem(at, message, "Put a line of `...` in place of the line that has it."))
    if problems:
        raise LessonError(*problems)


def _ending_like(old: Node, text: str) -> str:
    """Keeps a block a block. Its last line break counts for nothing in an output or error."""
    in_block = old.style in ("|", ">") and old.text.endswith("\n") and text.strip()
    return text.removesuffix("\n") + "\n" if in_block else text


def _rewrite(lines: list[str], breaks: list[str], slot: Slot, text: str) -> None:
    parent, key, node = slot
    row, column, (end_row, end_column) = node.at.line - 1, node.at.column - 1, node.end
    before, after = lines[row][:column], ""
    if node.style in ("|", ">"):
        # A block ends at the start of a later line. The blank lines and comments before that are not its own.
        end_row = min(end_row - 1, len(lines) - 1)
        own = node.text.rstrip()
        while end_row > row and not own.endswith(lines[end_row].strip() or "\n"):
            end_row -= 1
        after = lines[row][column:].lstrip("|>+-123456789")
    else:
        after = lines[end_row][end_column:]
    value = f" {escaped(text)}" if parent.style else dump_value(text, key.at.column - 1, key.text)
    first, *rest = value.split("\n")
    keeps_quotes = node.style in ("'", '"') and not parent.style and not rest and first[1] != '"'
    if keeps_quotes and node.style not in text and "\\" not in text:
        first = f" {node.style}{text}{node.style}"
    if after.startswith(" #"):
        after = f" {after}"  # After one space only, `#` could be taken for part of the value.
    gap = "" if before[-1:].isspace() or not before else " "
    line_break = breaks[row] or breaks[0] or "\n"
    lines[row : end_row + 1] = [line_break.join([before + gap + first[1:] + after, *rest])]
    del breaks[row:end_row]


def _encode_like(data: bytes, text: str) -> bytes:
    encoding = json.detect_encoding(data)
    if data.startswith(codecs.BOM_UTF16_BE):
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    return text.encode(encoding)


def _replace(path: Path, data: bytes) -> None:
    real = path.resolve()
    try:
        real.open("r+b").close()  # Renaming would get round a read-only mark.
        with tempfile.TemporaryDirectory(prefix=".lessonkit-", dir=real.parent) as folder:
            staged = Path(folder, real.name)
            with staged.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(real, staged)
            staged.replace(real)
    except OSError as error:
        problem = Problem(Position(str(path)), f"this file cannot be rewritten: {error.strerror}")
        raise LessonError(problem) from None

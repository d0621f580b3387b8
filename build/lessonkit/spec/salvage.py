"""What is left of a lesson with errors, so that its sound steps are still proven in the same run."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

from lessonkit.spec.advice import meant_key
from lessonkit.spec.models import STAGES, Lesson, Step
from lessonkit.spec.shapes import Shape, shape_of
from lessonkit.spec.source import Source
from lessonkit.spec.values import Keys, Trait
from lessonkit.spec.yaml.nodes import Node

Model = TypeVar("Model", bound=Keys)

_NAMED = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_DEFINED = re.compile(r"(?:^|[\s{,])(?:id\W{1,9}([^\s\"',}]+)|(\w+):)", re.IGNORECASE)


def salvage(lesson: Lesson, root: Node, source: Source) -> Lesson | None:
    """The lesson without its faulty keys and steps and all that needs them, if anything sound is left."""
    entries = {key.text: value for key, value in root.pairs()}
    listed = entries.pop("steps", None)
    # An alias carries a fault to other lines, and in brackets one line may hold several steps.
    if (
        source.has_anchors
        or listed is None
        or listed.style
        or not {"title", "steps"} <= lesson.model_fields_set
    ):
        return None
    lines = sorted({problem.at.line for problem in source.problems})
    faulty = _faulty_keys(root, shape_of(Lesson), lines) - {"steps"}
    if not _are_asides(faulty, Lesson):
        return None
    starts = [node.at.line for node in listed.children]
    last = next((key.at.line for key, _ in root.pairs() if key.at > listed.at), len(source.lines) + 1)
    bounds = list(pairwise([*starts, last]))
    by_place = {step.at: step for step in lesson.steps}
    sound: dict[int, Step] = {}
    for index, (node, (start, stop)) in enumerate(zip(listed.children, bounds, strict=True)):
        if node.kind == "keys" and (step := by_place.get(node.at)):
            own = lines[bisect_left(lines, start) : bisect_left(lines, stop)]
            keys = _faulty_keys(node, shape_of(Step), own)
            if _are_asides(keys, Step) and any(getattr(step, stage) is not None for stage in STAGES):
                sound[index] = _without(step, keys)
        if lesson.notebook and index not in sound:
            break
    typed = ["\n".join(source.lines[start - 1 : stop - 1]) for start, stop in bounds]
    lost = _drop_dependants(sound, listed.children, typed, lesson.notebook)
    if not sound or any(not lost.isdisjoint(_needs(node)) for node in entries.values()):
        return None
    # Without all the steps, their minutes would not add up.
    return _without(lesson, {*faulty, "minutes"}).model_copy(update={"steps": list(sound.values())})


def _faulty_keys(node: Node, shape: Shape, lines: Iterable[int]) -> set[str]:
    """The keys that these lines belong to, as they were probably meant."""
    keys = node.children[::2]
    starts = [key.at.line for key in keys]
    found = set()
    for line in lines:
        key = keys[max(bisect_right(starts, line) - 1, 0)] if keys and not node.style else None
        found.add((key and key.text and meant_key(key.text, shape, shape_of(Lesson))) or "")
    return found


def _are_asides(keys: set[str], model: type[Keys]) -> bool:
    fields = shape_of(model).fields
    return all(key in fields and Trait.ASIDE in fields[key].traits for key in keys)


def _without(model: Model, keys: set[str]) -> Model:
    fields = type(model).model_fields
    return model.model_copy(update={key: fields[key].get_default(call_default_factory=True) for key in keys})


def _drop_dependants(sound: dict[int, Step], nodes: list[Node], typed: list[str], notebook: bool) -> set[str]:
    """Takes out the steps that need an id or fact of a lost one, and returns all the lost names."""
    users = defaultdict(list)
    for index in sound:
        for name in _needs(nodes[index]):
            users[name].append(index)
    lost: set[str] = set()
    queue = [index for index in range(len(nodes)) if index not in sound]
    for index in queue:
        # From the raw lines, since the fault may be in the very key that names them.
        names = {name for found in _DEFINED.findall(typed[index]) for name in found if name}
        lost |= names
        for user in [user for name in names for user in users.pop(name, [])] + [index + 1] * notebook:
            if sound.pop(user, None):
                queue.append(user)
    return lost


def _needs(node: Node, key: str = "") -> Iterator[str]:
    yield from [node.text] if key == "uses" else _NAMED.findall(node.text)
    for name, value in node.pairs() if node.kind == "keys" else []:
        yield from _needs(value, name.text)
    for item in node.children if node.kind == "list" else []:
        yield from _needs(item, key)

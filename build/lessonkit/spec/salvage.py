"""Finds what is left of a lesson with errors, so that its sound steps are still proven in the same run."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from pydantic import ValidationError

from lessonkit.spec.advice import meant_key
from lessonkit.spec.models import STAGES, Lesson, Step
from lessonkit.spec.shapes import Shape, shape_of
from lessonkit.spec.values import Entries, Model, Trait
from lessonkit.spec.yaml.load import LoadedFile
from lessonkit.spec.yaml.nodes import Node

_NAMED = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_DEFINED = re.compile(r"(?:^|[\s{,])(?:id\W{1,9}([^\s\"',}]+)|(\w+):)", re.IGNORECASE)


def salvage(loaded: LoadedFile) -> Lesson | None:
    """Returns the lesson without its faulty keys and steps and all that needs them, if any step is left."""
    source, root, data = loaded.source, loaded.root, loaded.data
    if source.stopped or not isinstance(data, Entries) or not isinstance(data.get("steps"), list):
        return None
    front = {key.text: value for key, value in root.pairs()}
    listed = front.pop("steps", None)
    # An alias carries a fault to other lines, and in brackets one line may hold several steps.
    if source.has_anchors or listed is None or listed.style:
        return None
    lines = sorted({problem.at.line for problem in source.problems})
    starts = [node.at.line for node in listed.children]
    last = next((key.at.line for key, _ in root.pairs() if key.at > listed.at), len(source.lines) + 1)
    bounds = list(pairwise([*starts, last]))
    by_place = {step.at: step for step in data["steps"] if isinstance(step, Entries)}
    sound: dict[int, Step] = {}
    for index, (node, (start, stop)) in enumerate(zip(listed.children, bounds, strict=True)):
        entries = by_place.get(node.at)
        if entries and any(stage in entries for stage in STAGES):
            own = lines[bisect_left(lines, start) : bisect_left(lines, stop)]
            if step := _validate_without(Step, entries, _faulty_keys(node, shape_of(Step), own)):
                sound[index] = step
    typed = ["\n".join(source.lines[start - 1 : stop - 1]) for start, stop in bounds]
    lost = _drop_dependants(sound, listed.children, typed, notebook=data.get("notebook") is True)
    if any(not lost.isdisjoint(_needs(node)) for node in front.values()):
        return None
    faulty = _faulty_keys(root, loaded.shape, lines) - {"steps"}
    remains = Entries(data | {"steps": list(sound.values())}, data.at, data.places)
    # Without all the steps, their minutes would not add up.
    return _validate_without(Lesson, remains, faulty | {"minutes"})


def _faulty_keys(node: Node, shape: Shape, lines: Iterable[int]) -> set[str | None]:
    """Names the keys that these lines belong to, as they were probably meant. None is any other key."""
    keys = [] if node.style else node.children[::2]
    starts = [key.at.line for key in keys]
    names = {keys[max(bisect_right(starts, line) - 1, 0)].text if keys else "" for line in lines}
    return {meant_key(name, shape, shape_of(Lesson)) for name in names}


def _validate_without(model: type[Model], entries: Entries, faulty: set[str | None]) -> Model | None:
    """Leaves out the faulty keys, provided that nothing depends on them."""
    fields = shape_of(model).fields
    if not all(key and Trait.ASIDE in fields[key].traits for key in faulty):
        return None
    kept = {key: value for key, value in entries.items() if key not in faulty}
    try:
        return model.model_validate(Entries(kept, entries.at, entries.places))
    except ValidationError:
        return None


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
        dependants = [user for name in names for user in users.pop(name, [])]
        if notebook:
            dependants.append(index + 1)
        for user in dependants:
            if sound.pop(user, None):
                queue.append(user)
    return lost


def _needs(node: Node, key: str = "") -> Iterator[str]:
    """Yields the ids and facts that a value names."""
    if node.kind == "keys":
        for name, value in node.pairs():
            yield from _needs(value, name.text)
    elif node.kind == "list":
        for item in node.children:
            yield from _needs(item, key)
    else:
        yield from [node.text] if key == "uses" else _NAMED.findall(node.text)

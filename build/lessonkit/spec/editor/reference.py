"""Writes the key reference, docs/keys.md: `python -m lessonkit.spec.editor.reference`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from lessonkit.labels import default_labels
from lessonkit.spec.editor.helps import key_help
from lessonkit.spec.models import Course, Lesson
from lessonkit.spec.shapes import Shape, nested_models, shape_of
from lessonkit.spec.values import Keys

_INTRODUCTION = """\
<!-- Made by `python -m lessonkit.spec.editor.reference`. Change the models, not this page. -->

# Keys

Every key of a lesson and of `course.yaml`. Keys in bold are required. "One or more" takes a list, or a single
value with no dash. [Typing YAML](yaml.md) says how to write the values."""


def key_reference() -> str:
    shapes = [*nested_models(shape_of(Lesson)), *nested_models(shape_of(Course))]
    models: dict[type[Keys], list[Shape]] = {}
    for shape in shapes:
        models.setdefault(shape.model, []).append(shape)
    contents = " · ".join(_link(model) for model in models) + " · [Labels](#labels)"
    sections = [_section(uses, models) for uses in models.values()]
    return "\n\n".join([_INTRODUCTION, contents, *sections, _labels()]) + "\n"


def _section(uses: list[Shape], documented: dict[type[Keys], list[Shape]]) -> str:
    shape = uses[0]
    model = shape.model
    bases = [base for base in model.__bases__ if base in documented and issubclass(base, Keys)]
    words = [model.__doc__ or ""]
    if keys := [f"`{key}`" for key in dict.fromkeys(use.key for use in uses) if key]:
        words.append(f"It stands under {', '.join(keys)}.")
    if shape.short and not shape.instead:
        words.append(f"A value with no key is its `{shape.short.key}`.")
    if bases:
        words.append(f"It also takes every key of {' and '.join(map(_link, bases))}.")
    rows = [
        (f"**`{key}`**" if field.required else f"`{key}`", _takes(field), _meaning(model, field))
        for key, field in shape.fields.items()
        if field.attribute in model.__annotations__ or not bases
    ]
    return f"## {model.__name__}\n\n{' '.join(words)}\n\n{_table(('key', 'takes', 'meaning'), rows)}"


def _takes(shape: Shape) -> str:
    if shape.item:
        kind = "name: value" if shape.kind == "table" else "one or more" if shape.many else "list"
        return f"{kind} ({_takes(shape.item)})"
    if shape.kind == "keys":
        return _link(shape.model)
    words = {"text": "text", "count": "number", "flag": "`yes` or `no`"}
    return words.get(shape.kind) or " or ".join(f"`{choice}`" for choice in shape.choices)


def _meaning(model: type[Keys], shape: Shape) -> str:
    default = model.model_fields[shape.attribute].default
    stated = f" Default: `{default}`." if default and isinstance(default, str | int) else ""
    return key_help(model, shape.attribute) + stated


def _labels() -> str:
    rows = [(f"`{key}`", word) for key, word in sorted(default_labels().items())]
    words = "The words that lessonkit puts in a pack. `labels` in `course.yaml` replaces any of them."
    return f"## Labels\n\n{words}\n\n{_table(('label', 'word'), rows)}"


def _link(model: type[Keys]) -> str:
    return f"[{model.__name__}](#{model.__name__.lower()})"


def _table(heads: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    lines = [heads, ("---",) * len(heads), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


if __name__ == "__main__":
    Path(sys.argv[1] if sys.argv[1:] else "docs/keys.md").write_bytes(key_reference().encode())

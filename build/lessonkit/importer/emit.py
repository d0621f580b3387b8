"""Writes a lesson's keys as YAML, laid out as an author would type them."""

from collections.abc import Iterable, Iterator, Mapping

from lessonkit.spec.yaml.write import dump_value, is_plain, quoted

Keys = dict[str, object]


def lesson_yaml(lesson: Keys, comments: Iterable[str]) -> str:
    lines = list(_mapping(lesson, 0))
    if remarks := [f"# {' '.join(comment.split())}" for comment in comments]:
        lines += ["", "# Not placed:", *remarks]
    return "\n".join(lines) + "\n"


def _mapping(keys: Mapping[str, object], indent: int) -> Iterator[str]:
    for key, value in keys.items():
        if not value:
            continue
        opening = f"{' ' * indent}{key if is_plain(key) else quoted(key)}:"
        if isinstance(value, dict):
            yield from (opening, *_mapping(value, indent + 2))
        elif isinstance(value, list):
            yield f"\n{opening}" if key == "steps" else opening
            for index, item in enumerate(value):
                if key == "steps" and index:
                    yield ""
                yield from _item(item, indent + 2)
        else:
            yield opening + _value(str(value), indent, key)


def _item(item: object, indent: int) -> Iterator[str]:
    if isinstance(item, dict):
        first, *rest = _mapping(item, indent + 2)
        yield from (f"{' ' * indent}- {first.lstrip(' ')}", *rest)
    else:
        yield f"{' ' * indent}-{_value(str(item), indent, '')}"


def _value(text: str, indent: int, key: str) -> str:
    return dump_value(text + "\n" if "\n" in text or key == "code" else text, indent, key)

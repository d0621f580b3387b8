"""Values that must have a certain form: a colour, a language tag, the name of a label or a lesson."""

import re
from collections.abc import Iterator
from pathlib import Path

from lessonkit.labels import default_labels
from lessonkit.problems import Problem
from lessonkit.spec.find import folded, lessons_in
from lessonkit.spec.source import brief
from lessonkit.spec.suggest import closest
from lessonkit.spec.values import Text

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")
_COLOUR = re.compile(r"#?([0-9a-fA-F]{6}|[0-9a-fA-F]{3})")


def language_problems(lang: Text | None) -> Iterator[Problem]:
    if lang is None or _LANGUAGE.fullmatch(lang):
        return
    dashed = lang.strip().replace("_", "-")
    hint = f"Did you mean `{dashed}`?" if _LANGUAGE.fullmatch(dashed) else ""
    yield Problem(lang.at, f"`lang` takes a tag such as `en`, `de` or `pt-BR`, not `{brief(lang)}`", hint)


def colour(accent: Text) -> Text | Problem:
    """The colour as `#rrggbb`, the one form that later stages get."""
    if found := _COLOUR.fullmatch(accent.strip()):
        digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
        return Text.placed(f"#{digits.lower()}", accent.at)
    message = f"`accent` takes a colour as six hex digits, not `{brief(accent)}`"
    return Problem(accent.at, message, 'For example:\naccent: "#1d4e89"')


def lesson_order(order: list[Text], folder: Path) -> tuple[list[Text], list[Problem]]:
    """The names as the files spell them. One that is no slip may be a lesson that is not written yet."""
    files = lessons_in(folder) if order else []
    stems = {folded(name): file.stem for file in files for name in (file.name, file.stem)}
    names = [Text.placed(stems.get(folded(name), name), name.at) for name in order]
    unlisted = sorted(set(stems.values()).difference(names))
    problems = []
    for name in (name for name in names if folded(name) not in stems):
        message = f"there is no lesson `{brief(name)}`"
        if "," in name:
            problems.append(Problem(name.at, message, f"Put a list in square brackets: [{name}]"))
        elif meant := closest(name, unlisted):
            problems.append(Problem(name.at, message, f"Did you mean `{meant}`?"))
    return names, problems


def label_problems(labels: dict[Text, Text]) -> Iterator[Problem]:
    known = default_labels()
    # People name a label by the English word that they saw on the page.
    spellings = {word: key for key, word in reversed(known.items())} | {key: key for key in known}
    for key in labels:
        if key not in known:
            meant = closest(key, spellings)
            hint = f"Did you mean `{spellings[meant]}`? " if meant else ""
            detail = f"{hint}The key reference (docs/keys.md) lists the labels."
            yield Problem(key.at, f"lessonkit has no label `{brief(key)}`", detail)

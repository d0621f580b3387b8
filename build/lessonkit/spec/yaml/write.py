"""Writes text as YAML that reads back the same, in the style that an author would type."""

import re
import textwrap

from lessonkit.spec.models import Step
from lessonkit.spec.shapes import shape_of
from lessonkit.spec.source import UNSHOWABLE
from lessonkit.spec.values import Trait

SIGN = re.compile(r"""[][{},#&*!|>'"%@`]|[-?:](\s|$)""")
_BREAKS_PLAIN = re.compile(r":(\s|$)|\s#|^\s|\s$|[\t\n]")
_LOST_IN_BLOCK = re.compile(r"^[ \t]*\xa0|\ufeff", re.M)
_SWALLOWED = re.compile(r"(output|error|ask|options|answer|why|notes):(?: [^=]*)?$")
_TO_ESCAPE = re.compile(rf'["\\\t\n\xa0\ufeff]|{UNSHOWABLE.pattern}')


def swallowed_key(line: str, traits: Trait) -> str | None:
    """Names the key that a line at the margin of a block looks like, where it would do harm as text."""
    found = _SWALLOWED.match(line)
    if found and (Trait.CODE in traits or (Trait.PUBLIC in traits and found[1] not in ("output", "error"))):
        return found[1]
    return None


def is_plain(text: str) -> bool:
    """Tells whether any YAML reader takes `text`, with no quotes, for just these characters."""
    return bool(text) and not (SIGN.match(text) or _BREAKS_PLAIN.search(text))


def quoted(text: str) -> str:
    """Puts one line in whichever quotes need the least escaping."""
    if "'" in text and not re.search(r'["\\]', text):
        return f'"{text}"'
    return "'" + text.replace("'", "''") + "'"


def dump_value(text: str, indent: int, key: str = "") -> str:
    """Writes what follows `key:` or `-`, from the space after it, with no line break at the end.

    `indent` is the number of characters in front of that key or dash.
    """
    if UNSHOWABLE.search(text) or _LOST_IN_BLOCK.search(text):
        return f" {escaped(text)}"
    field = shape_of(Step).fields.get(key)
    traits = field.traits if field else Trait(0)
    if "\n" not in text and (Trait.CODE not in traits or not text.strip()):
        return f" {text if is_plain(text) else quoted(text)}"
    lines = text.removesuffix("\n").split("\n")
    if not lines[-1].strip():
        return f" {escaped(text)}"
    first = next(line for line in lines if line)
    unclear = first[0].isspace() or any(swallowed_key(line, traits) for line in lines)
    header = " |" + ("2" if unclear else "") + ("" if text.endswith("\n") else "-")
    return header + "\n" + textwrap.indent("\n".join(lines), " " * (indent + 2), lambda line: line != "\n")


def escaped(text: str) -> str:
    # Numbers, since the reader doubts whether a typed \n means a line break.
    signs = {'"': '\\"', "\\": "\\\\"}
    return '"' + _TO_ESCAPE.sub(lambda found: signs.get(found[0], f"\\u{ord(found[0]):04x}"), text) + '"'

"""Text becomes YAML that reads back as the same text, in the style that an author would type."""

import re

from lessonkit.spec.source import UNSHOWABLE

SIGN = re.compile(r"""[][{},#&*!|>'"%@`]|[-?:](\s|$)""")
_BREAKS_PLAIN = re.compile(r":(\s|$)|\s#|^\s|\s$|[\t\n]")
_LOST_IN_BLOCK = re.compile(r"^[ \t]*\xa0|\ufeff", re.M)
_SWALLOWED = re.compile(r"(output|error|ask|options|answer|why|notes):(?: [^=]*)?$")
_TO_ESCAPE = re.compile(rf'["\\\t\n\xa0\ufeff]|{UNSHOWABLE.pattern}')


def swallowed_key(line: str, key: str) -> str | None:
    """The key that a line at the margin of a block looks like, where it would do harm as text."""
    found = _SWALLOWED.match(line)
    if found and (key == "code" or (key in ("ask", "text") and found[1] not in ("output", "error"))):
        return found[1]
    return None


def is_plain(text: str) -> bool:
    """Whether any YAML reader takes `text`, with no quotes, for just these characters."""
    return bool(text) and not (SIGN.match(text) or _BREAKS_PLAIN.search(text))


def quoted(text: str) -> str:
    """One line in whichever quotes need the least escaping."""
    return (
        f'"{text}"' if "'" in text and not re.search(r'["\\]', text) else "'" + text.replace("'", "''") + "'"
    )


def dump_value(text: str, indent: int, key: str = "") -> str:
    """What follows `key:` or `-`, from the space after it to the end of its last line, with no line break.

    `indent` is the number of characters in front of that key or dash.
    """
    if UNSHOWABLE.search(text) or _LOST_IN_BLOCK.search(text):
        return f" {escaped(text)}"
    if "\n" not in text and (key != "code" or not text.strip()):
        return f" {text if is_plain(text) else quoted(text)}"
    lines = text.removesuffix("\n").split("\n")
    if not lines[-1].strip():
        return f" {escaped(text)}"
    first = next(line for line in lines if line)
    unclear = first[0].isspace() or any(swallowed_key(line, key) for line in lines)
    header = " |" + ("2" if unclear else "") + ("" if text.endswith("\n") else "-")
    return "\n".join([header, *(line and " " * (indent + 2) + line for line in lines)])


def escaped(text: str) -> str:
    # Numbers, since the reader doubts whether a typed \n means a line break.
    signs = {'"': '\\"', "\\": "\\\\"}
    return '"' + _TO_ESCAPE.sub(lambda found: signs.get(found[0], f"\\u{ord(found[0]):04x}"), text) + '"'

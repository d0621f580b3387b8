"""Finds escapes that YAML accepts in double quotes, where the author meant a backslash."""

import ast
import re
import warnings

from lessonkit.spec.shapes import Shape
from lessonkit.spec.source import UNSHOWABLE
from lessonkit.spec.values import Trait
from lessonkit.spec.yaml.write import quoted

_DRIVE = re.compile(r"(?<![\w\\])[C-H]:\\[a-zA-Z]")
_SPOKEN_OF = re.compile(r"\w \\[nt][ ?.,](?:\w|\"$)|^\"\\[nt]\"$")
_CODE_SPAN = re.compile(r"(?<!`)`(?!`)[^`]*+`(?!`)")
_ESCAPE = re.compile(r"\\[nt]")


def escape_fault(text: str, typed: str, shape: Shape) -> tuple[str, str] | None:
    """Explains an escape that was not meant. `text` is what YAML made of `typed`."""
    mended = quoted(typed[1:-1].replace('\\"', '"'))
    example = f":\n{mended}" if typed else "."
    detail = f"To keep the backslash, use single quotes or a literal block{example}"
    if found := UNSHOWABLE.search(text):
        return f"in double quotes a backslash makes a control character (U+{ord(found[0]):04X}) here", detail
    if "\\" in typed and _is_meant_as_typed(text, typed.replace("\\\\", "//"), shape):
        return "in double quotes YAML turns `\\n` into a line break and `\\t` into a tab", detail
    return None


def _is_meant_as_typed(text: str, typed: str, shape: Shape) -> bool:
    if shape.traits & (Trait.INPUT | Trait.OUTPUT):
        return bool(_DRIVE.search(typed))
    if Trait.PYTHON in shape.traits and _breaks_a_string(text, typed):
        return True
    if Trait.CODE in shape.traits:
        return False
    in_code_span = "```" not in typed and any(map(_ESCAPE.search, _CODE_SPAN.findall(typed)))
    return in_code_span or bool(_DRIVE.search(typed) or _SPOKEN_OF.search(typed))


def _breaks_a_string(code: str, typed: str) -> bool:
    """Tells whether a line break has landed between Python's quotes, as in `print('a\\nb')`."""
    if "\\n" not in typed or not re.search("['\"]", code):
        return False
    return _is_python(code.replace("\n", "\\n")) and not _is_python(code)


def _is_python(code: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True

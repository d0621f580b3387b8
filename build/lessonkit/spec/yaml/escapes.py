"""Backslashes that YAML reads without complaint in double quotes, where the author meant a backslash."""

import re

from lessonkit.spec.shapes import Shape
from lessonkit.spec.source import UNSHOWABLE
from lessonkit.spec.values import Trait
from lessonkit.spec.yaml.write import quoted

_DRIVE = re.compile(r"(?<![\w\\])[C-H]:\\[a-zA-Z]")
_SPOKEN_OF = re.compile(r"\w \\[nt][ ?.,](?:\w|\"$)|^\"\\[nt]\"$")
_CODE_SPAN = re.compile(r"(?<!`)`(?!`)[^`]*+`(?!`)")
_ESCAPE = re.compile(r"\\[nt]")


def escape_fault(text: str, typed: str, shape: Shape) -> tuple[str, str] | None:
    """`text` is what YAML made of `typed`, a value in double quotes."""
    mended = quoted(typed[1:-1].replace('\\"', '"'))
    detail = "To keep the backslash, use single quotes or a literal block" + (
        f":\n{mended}" if typed else "."
    )
    if found := UNSHOWABLE.search(text):
        return f"in double quotes a backslash makes a control character (U+{ord(found[0]):04X}) here", detail
    if "\\" in typed and _is_meant_as_typed(text, typed.replace("\\\\", "//"), shape):
        return "in double quotes YAML turns `\\n` into a line break and `\\t` into a tab", detail
    return None


def _is_meant_as_typed(text: str, typed: str, shape: Shape) -> bool:
    if Trait.LINE_BY_LINE in shape.traits and Trait.CODE not in shape.traits:
        return bool(_DRIVE.search(typed))
    if Trait.PYTHON in shape.traits and _breaks_a_string(text, typed):
        return True
    if Trait.CODE in shape.traits:
        return False
    in_code_span = "```" not in typed and any(map(_ESCAPE.search, _CODE_SPAN.findall(typed)))
    return in_code_span or bool(_DRIVE.search(typed) or _SPOKEN_OF.search(typed))


def _breaks_a_string(code: str, typed: str) -> bool:
    """Whether a line break has landed between Python's quotes, as in `print('a\\nb')`."""
    return (
        "\\n" in typed
        and bool(re.search("['\"]", code))
        and _is_python(code.replace("\n", "\\n")) > _is_python(code)
    )


def _is_python(code: str) -> bool:
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True

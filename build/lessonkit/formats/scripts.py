"""Joins ES modules into one script, since a page that is opened as a file cannot import its neighbours.

A module may use `import { a, b } from "./name.js";` and put `export` before a declaration. Nothing else.
"""

import re

from jinja2 import TemplateNotFound
from markupsafe import Markup

from lessonkit.formats.templates import Templates
from lessonkit.places import TEMPLATES
from lessonkit.problems import LessonError, Position, Problem

_IMPORT = re.compile(r"""^import (\{[^}]*\}) from ["']\./([\w-]+\.js)["'];?""", re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def bundle(templates: Templates, entry: str) -> str:
    """`entry` of templates/scripts, after all that it imports. Each module keeps a scope of its own."""
    seen: set[str] = set()
    parts = ["const modules = {};"]

    def add(name: str) -> None:
        if name in seen:
            return
        seen.add(name)
        source = str(templates.source(f"scripts/{name}"))
        for found in _IMPORT.finditer(source):
            try:
                add(found[2])
            except TemplateNotFound:
                file = (templates.overrides or TEMPLATES) / "scripts" / name
                at = Position(str(file), source.count("\n", 0, found.start()) + 1)
                advice = "Add that file beside this one, or mend its name."
                raise LessonError(Problem(at, f"there is no script `{found[2]}`", advice)) from None
        body = _IMPORT.sub(lambda it: f'const {it[1].replace(" as ", ": ")} = modules["{it[2]}"];', source)
        exports = ", ".join(_EXPORT.findall(body))
        parts.append(
            f'modules["{name}"] = (() => {{\n{_EXPORT.sub("", body)}\nreturn {{ {exports} }};\n}})();'
        )

    add(entry)
    return "\n".join(parts)


def inline_script(templates: Templates, entry: str) -> Markup:
    # Either of these would change where the HTML parser takes the script to end.
    script = re.sub(r"<(?=/script|!--)", r"\\x3c", bundle(templates, entry), flags=re.IGNORECASE)
    return Markup(f'<script type="module" async>{script}</script>')

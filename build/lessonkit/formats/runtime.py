"""The runtime folder: Python and the editor, which web/runtime/files.js loads when a page needs them."""

import base64
import json
from pathlib import Path

from lessonkit.document.select import Edition
from lessonkit.formats.programs import programs_of
from lessonkit.formats.shared.course import CourseView
from lessonkit.formats.shared.products import Files
from lessonkit.places import EDITOR_PACKAGE

_PARTS = {
    "loader": "pyodide.mjs",
    "module": "pyodide.asm.mjs",
    "wasm": "pyodide.asm.wasm",
    "stdlib": "python_stdlib.zip",
}

_NOTICE = """\
These files let the pages in the folders beside this one edit and run Python with no network.
Copy this folder along with them.

python.js holds the files of Pyodide {version}, encoded in Base64 and otherwise unchanged.

Pyodide is licensed under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source code is at https://github.com/pyodide/pyodide/tree/{version}

Pyodide contains CPython and its standard library, copyright Python Software Foundation.
Their licence, and those of the libraries inside them, are at https://docs.python.org/3/license.html

editor.js holds CodeMirror and the packages that it uses, under these licences.

{editor_licences}"""


def needs_runtime(edition: Edition) -> bool:
    return any(programs_of(edition))


def runtime_folder(course: CourseView) -> Files:
    """Return the runtime, or no files if no page beside it has code to run."""
    assert course.templates.packages
    return dict(runtime_files(course.templates.packages)) if course.contents.runs_code() else {}


def runtime_files(packages: Path) -> dict[str, bytes]:
    """Return the folder's files. A page opened as a file may load no neighbour but a classic script."""
    folder = packages / "pyodide"
    # With no packages listed, Pyodide neither tries to fetch one nor tells a beginner to.
    lock = {"info": json.loads((folder / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    script = [b"globalThis.lessonkitPython = {\nlock: ", json.dumps(lock).encode()]
    for part, name in _PARTS.items():
        script += [f',\n{part}: "'.encode(), base64.b64encode((folder / name).read_bytes()), b'"']
    version = json.loads((folder / "package.json").read_bytes())["version"]
    editor = packages / EDITOR_PACKAGE
    licences = (editor / "LICENSE").read_text("utf-8")
    return {
        "editor.js": (editor / "editor.js").read_bytes(),
        "python.js": b"".join([*script, b"\n};\n"]),
        "NOTICE.txt": _NOTICE.format(version=version, editor_licences=licences).encode(),
    }

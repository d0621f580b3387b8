"""Python for the browser: the files that an edition's pages load when someone first presses Run."""

import base64
import json
from pathlib import Path

from lessonkit.document.select import Edition
from lessonkit.formats.programs import programs_of

RUNTIME_URL = "../runtime/python.js"
"""From a lesson's page."""

_PARTS = {
    "loader": "pyodide.mjs",
    "module": "pyodide.asm.mjs",
    "wasm": "pyodide.asm.wasm",
    "stdlib": "python_stdlib.zip",
}

_NOTICE = """\
python.js lets the pages in the folders beside this one run Python with no network.
Copy this folder along with them.

It holds the files of Pyodide {version}, encoded in Base64 and otherwise unchanged.

Pyodide is licensed under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source code is at https://github.com/pyodide/pyodide/tree/{version}

Pyodide contains CPython and its standard library, copyright Python Software Foundation.
Their licence, and those of the libraries inside them, are at https://docs.python.org/3/license.html
"""


def needs_runtime(edition: Edition) -> bool:
    return any(programs_of(edition))


def runtime_files(packages: Path) -> dict[str, bytes]:
    """A page opened as a file may load no neighbour but a classic script, so one carries them all."""
    folder = packages / "pyodide"
    # With no packages listed, Pyodide neither tries to fetch one nor tells a beginner to.
    lock = {"info": json.loads((folder / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    script = [b"globalThis.lessonkitPython = {\nlock: ", json.dumps(lock).encode()]
    for part, name in _PARTS.items():
        script += [f',\n{part}: "'.encode(), base64.b64encode((folder / name).read_bytes()), b'"']
    version = json.loads((folder / "package.json").read_bytes())["version"]
    return {
        "python.js": b"".join([*script, b"\n};\n"]),
        "NOTICE.txt": _NOTICE.format(version=version).encode(),
    }

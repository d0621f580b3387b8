"""The runtime folder: Python, its packages and the editor, which web/runtime/files.js loads."""

import base64
import json
from pathlib import Path

from lessonkit.document.select import Edition
from lessonkit.formats.programs import programs_of
from lessonkit.formats.shared.course import CourseView
from lessonkit.formats.shared.products import Files
from lessonkit.places import EDITOR_PACKAGE, PACKAGE, STANDARD_LIBRARY
from lessonkit.problems import SetupError
from lessonkit.wheels.store import Wheel, Wheels, fetched, pyodide_version, store_folder, with_dependencies

_LICENCES = PACKAGE / "formats" / "licences"
"""Pyodide's npm package has neither its own text nor Python's."""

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
Pyodide is licensed under the Mozilla Public License 2.0, which is in LICENSE-pyodide.txt.
Its source code is at https://github.com/pyodide/pyodide/tree/{version}

Pyodide contains CPython and its standard library, built for WebAssembly. Their licence is in
LICENSE-python.txt. Those of the libraries inside them are at https://docs.python.org/3/license.html
python.js also holds CPython's turtle.py, unchanged, whose own notice stands at its top.

Any package-NAME.js holds that package's wheel, encoded in the same way, with the licences that it came with.

editor.js holds CodeMirror and the packages that it uses, under these licences.

{editor_licences}"""


def needs_runtime(edition: Edition) -> bool:
    return any(programs_of(edition))


def runtime_folder(course: CourseView) -> Files:
    """Return the runtime, or no files if no page beside it has code to run."""
    assert course.templates.packages
    if not course.contents.runs_code():
        return {}
    wheels = with_dependencies(course.contents.packages(), fetched())
    return dict(runtime_files(course.templates.packages, wheels))


def runtime_files(packages: Path, wheels: Wheels) -> dict[str, bytes]:
    """Return the folder's files. A page opened as a file may load no neighbour but a classic script."""
    folder = packages / "pyodide"
    # Told of no modules, Pyodide never advises a beginner to install one.
    listed = {name: wheel._replace(imports=[])._asdict() for name, wheel in wheels.items()}
    lock = {"info": json.loads((folder / "pyodide-lock.json").read_bytes())["info"], "packages": listed}
    modules = {module: name for name, wheel in wheels.items() for module in wheel.imports}
    script = [f"globalThis.lessonkitPython = {{\nlock: {json.dumps(lock)},\n".encode()]
    script.append(f"packages: {json.dumps(modules)}".encode())
    for part, name in _PARTS.items():
        script += [f',\n{part}: "'.encode(), base64.b64encode((folder / name).read_bytes()), b'"']
    # Pyodide leaves turtle.py out of its standard library.
    if (turtle := Path(STANDARD_LIBRARY, "turtle.py")).is_file():
        script += [b',\nturtle: "', base64.b64encode(turtle.read_bytes()), b'"']
    editor = packages / EDITOR_PACKAGE
    licences = (editor / "LICENSE").read_text("utf-8")
    return {
        "editor.js": (editor / "editor.js").read_bytes(),
        "python.js": b"".join([*script, b"\n};\n"]),
        **{f"package-{name}.js": _package_script(wheel) for name, wheel in wheels.items()},
        "NOTICE.txt": _NOTICE.format(version=pyodide_version(), editor_licences=licences).encode(),
        **{f"LICENSE-{file.name}": file.read_bytes() for file in sorted(_LICENCES.glob("*.txt"))},
    }


def _package_script(wheel: Wheel) -> bytes:
    if (content := wheel.read(store_folder())) is None:
        raise SetupError(f"{store_folder() / wheel.file_name} is gone or damaged. Run: lessonkit fetch")
    return b'globalThis["lessonkitPackage %s"] = "%s";\n' % (wheel.name.encode(), base64.b64encode(content))

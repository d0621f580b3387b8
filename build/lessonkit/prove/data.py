"""What a lesson's code needs around it: data files and packages."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from lessonkit.document.blocks import TEST_SCRIPT
from lessonkit.prove.findings import Findings
from lessonkit.prove.paths import find_file
from lessonkit.prove.script import Script
from lessonkit.run.interpreter import Interpreter
from lessonkit.spec.values import Text


def data_files(
    names: Iterable[Text], scripts: list[Script], folder: Path, findings: Findings
) -> dict[str, Path]:
    """Each of `files` by its path in `code/`. Students get them all, so none may hold answers."""
    private = [
        (s.file, s.secret or "`# =>` results")
        for s in scripts
        if s.file and (s.secret or (s.withheld and s.comments))
    ]
    files: dict[str, Path] = {}
    seen = {TEST_SCRIPT: TEST_SCRIPT}
    for name in names:
        if (path := find_file(name, folder, findings)) is None:
            continue
        inside = PurePosixPath(name).as_posix()
        held = "a lesson with its answers" if _is_lesson(path) else ""
        if held := held or next((what for file, what in private if path.samefile(file)), ""):
            message = f"`{name}` holds {held}, and students get all of `files`"
            findings.error(name.at, message, "Remove it from this list.")
        elif inside == TEST_SCRIPT or seen.setdefault(inside.casefold(), inside) != inside:
            message = f"`{name}` would overwrite `{seen[inside.casefold()]}` in the students' folder"
            findings.error(name.at, message, "Give the file another name.")
        files[inside] = path
    return files


def _is_lesson(path: Path) -> bool:
    if not any(part.suffix.lower() in (".yaml", ".yml") for part in (path, path.resolve())):
        return False
    # Without its zero bytes, UTF-16 reads as ASCII does.
    return bool(re.search(rb"""(?m)(^|[{,])\W*steps["']? *:""", path.read_bytes().replace(b"\0", b"")))


def lacks_packages(requires: list[Text], interpreter: Interpreter, findings: Findings) -> bool:
    missing = list(interpreter.missing(requires)) if requires else []
    for name in requires:
        if name in missing:
            advice = f"Install it with:\n  {interpreter.install_command(missing)}"
            findings.error(name.at, f"the package `{name}` is not installed", advice)
    return bool(missing)

"""The files that a spec names. They stay inside its folder, and mean the same on every system."""

import os
from pathlib import Path, PurePosixPath, PureWindowsPath

from lessonkit.findings import Findings
from lessonkit.spec.suggest import suggest
from lessonkit.spec.values import Text

_MOVE = "Copy the file into the lesson's folder, and name it from there, as in `data/riders.csv`."


def find_file(name: Text, folder: Path, findings: Findings) -> Path | None:
    """The readable file that `name` stands for, or None after an error."""
    fault = _fault_in_name(name)
    if not fault:
        findings.sources.add(folder / name)
        try:
            fault = _fault_on_disk(name, folder)
        except OSError as error:
            fault = f"`{name}` cannot be read: {error.strerror}", "Check the path and its permissions."
    if fault:
        findings.error(name.at, *fault)
    return None if fault else folder / name


def _fault_in_name(name: str) -> tuple[str, str] | None:
    if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
        return f"`{name}` is outside the lesson's folder", _MOVE
    if "\\" in name:
        return "a backslash in a path works on Windows alone", f"Write `{PureWindowsPath(name).as_posix()}`."
    if not PurePosixPath(name).parts or any(character < " " for character in name):
        return "this names no file", "Give the file's name, such as `riders.csv`."
    return None


def _fault_on_disk(name: str, folder: Path) -> tuple[str, str] | None:
    path = folder
    for part in PurePosixPath(name).parts:
        # Listing the folder finds a wrong case even where the file system would let it pass.
        if part not in (present := os.listdir(path)) and (advice := _lack(part, path, present)):
            return f"there is no file `{name}` beside the lesson", _elsewhere(name, folder) or advice
        path /= part
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            return f"`{name}` leads through a link to a place outside the lesson's folder", _MOVE
    if not path.is_file():
        return f"`{name}` is not a file", "Name each file by itself."
    path.open("rb").close()
    return None


def _elsewhere(name: str, folder: Path) -> str:
    """Advice about a file of that name, in any capitals, in another folder near the lesson."""
    wanted = PurePosixPath(name.casefold())
    for path in sorted([*folder.glob("*"), *folder.glob("[!.]*/*")]):
        found = path.relative_to(folder).as_posix()
        if path.name.casefold() == wanted.name and found.casefold() != str(wanted):
            return f"Did you mean `{found}`?"
    return ""


def _lack(part: str, folder: Path, present: list[str]) -> str:
    """Advice about a name that the folder does not list, or nothing if only its accents are stored apart."""
    for entry in present:
        if entry.casefold() == part.casefold():
            return f"Capital letters count: it is spelt `{entry}`."
    return "" if (folder / part).exists() else suggest(part, present).strip() or _MOVE


def read_file(name: Text, folder: Path, findings: Findings, limit_mb: int) -> bytes | None:
    if (path := find_file(name, folder, findings)) is None:
        return None
    if path.stat().st_size > limit_mb * 1_000_000:
        findings.error(name.at, f"`{name}` is larger than {limit_mb} MB", "Use a smaller file.")
        return None
    return path.read_bytes()

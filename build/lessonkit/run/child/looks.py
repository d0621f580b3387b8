"""Notices when code asks about a file without opening it, for which Python raises no audit event."""

from __future__ import annotations

import os
from types import BuiltinFunctionType

from . import clock, imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PATH_TESTS = ("exists", "lexists", "isfile", "isdir", "islink", "isjunction")
ABILITIES = (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks, os.supports_effective_ids)
"""Sets of functions, from which `shutil` learns what the system can do."""

listeners: list[Callable[[Any], None]] = []
"""Each is given the path that was asked about."""


def install() -> None:
    for name in ("stat", "lstat", "fstat", "access", "readlink"):
        real = getattr(os, name)
        imports.stand_in(os, name, _look)
        for able in ABILITIES:
            if real in able:
                able.add(getattr(os, name))
    for name in PATH_TESTS:
        if isinstance(getattr(os.path, name, None), BuiltinFunctionType):  # On Windows they skip `os.stat`.
            imports.stand_in(os.path, name, _look)
    entry_stat = os.DirEntry.stat
    imports.set_method(os.DirEntry, "stat", lambda entry, **keywords: _look(entry_stat, entry, **keywords))


def _look(real: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    path = arguments[0] if arguments else keywords.get("path")
    if isinstance(path, (str, bytes, os.PathLike)):
        for listener in listeners:
            listener(path)
    answer = real(*arguments, **keywords)
    return clock.shift_file_times(answer) if isinstance(answer, os.stat_result) else answer

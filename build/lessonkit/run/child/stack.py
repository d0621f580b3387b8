"""Tells the lesson's own code from the libraries' on the call stack."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType

cell_names: set[str] = set()
own_folders: list[str] = []
"""The scratch folder, once there is one: modules there are the lesson's too."""


def frames(frame: FrameType | None = None) -> Iterator[FrameType]:
    """Yields the frames of the stack, innermost first."""
    frame = frame or sys._getframe(1)
    while frame is not None:
        yield frame
        frame = frame.f_back


def is_own(file: str) -> bool:
    return file in cell_names or file.startswith(tuple(own_folders))


def lines_in(cell: str) -> list[int]:
    """Lists the cell's lines that are running, innermost first."""
    return [frame.f_lineno for frame in frames() if frame.f_code.co_filename == cell]


def library_is_loading() -> bool:
    for frame in frames():
        if is_own(frame.f_code.co_filename):
            return False
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
    return False

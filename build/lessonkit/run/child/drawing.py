"""Gives the program a turtle that needs no display, and keeps its drawing."""

from __future__ import annotations

import sys
import time

from lessonkit.portable.turtles import TurtleWindow

from . import clock, imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn


def install() -> None:
    imports.reserve(time, "sleep")


class CheckedWindow(TurtleWindow):
    def __init__(self, folder: str, spare_folder: str, stop: Callable[[str, str], NoReturn]) -> None:
        super().__init__(spare_folder)
        self._folder, self._stop, self._taken = folder, stop, ""
        sys.meta_path.insert(0, self)

    def opened(self) -> None:
        clock.skip_sleeps()  # Nobody is watching the animation.

    def refuse_more_strokes(self) -> None:
        self._stop("strokes", "")

    def take(self) -> str:
        """Gives the drawing, unless it is as an earlier cell left it."""
        if self.canvas is None:
            return ""
        with imports.standard_only(self._folder):
            earlier, self._taken = self._taken, self.drawing_json()
        return "" if self._taken == earlier else self._taken

    def wipe(self) -> None:
        super().wipe()
        self._taken = ""

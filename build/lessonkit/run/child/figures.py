"""Keeps matplotlib's figures as pictures where a script would open a window."""

from __future__ import annotations

import sys

from lessonkit.portable import figures

from . import imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

wanted = True
"""Drawing is slow, and only the first two runs of a job do it."""
_pictures: list[bytes] = []

close = figures.close


def install() -> None:
    imports.after("matplotlib", _adjust_matplotlib)
    imports.after("matplotlib.pyplot", lambda pyplot: figures.draw_on_show(pyplot, draw))


def draw() -> None:
    if wanted:
        _pictures.extend(figures.pictures())


def take() -> tuple[bytes, ...]:
    pictures = tuple(_pictures)
    _pictures.clear()
    return pictures


def _adjust_matplotlib(matplotlib: Any) -> None:
    # Whether the font cache had to be built is no part of a program's output.
    logger = sys.modules["logging"].getLogger("matplotlib.font_manager")
    logger.addFilter(lambda record: "cache" not in str(record.msg))
    imports.stand_in(matplotlib, "use", lambda real, *_, **__: real("agg"))

"""Turns matplotlib's figures into pictures where a script would open a window."""

from __future__ import annotations

import io
import sys

from . import imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DOTS_PER_INCH = 150
LONGEST_SIDE = 3000

wanted = True
"""Drawing is slow, and only the first two runs of a job do it."""
_pictures: list[bytes] = []


def install() -> None:
    imports.after("matplotlib", _adjust_matplotlib)
    imports.after("matplotlib.pyplot", _adjust_pyplot)


def draw() -> None:
    for manager in _managers():
        figure = manager.canvas.figure
        if wanted and len(figure.get_children()) > 1:  # An empty figure has only its background.
            picture = io.BytesIO()
            dpi = min(DOTS_PER_INCH, LONGEST_SIDE / max(figure.get_size_inches()))
            figure.savefig(picture, format="png", dpi=dpi, bbox_inches="tight", metadata={"Software": None})
            _pictures.append(picture.getvalue())


def close() -> None:
    if _managers():
        sys.modules["matplotlib.pyplot"].close("all")


def take() -> tuple[bytes, ...]:
    pictures = tuple(_pictures)
    _pictures.clear()
    return pictures


def _managers() -> list[Any]:
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    return sorted(helpers.Gcf.get_all_fig_managers(), key=lambda manager: manager.num) if helpers else []


def _adjust_matplotlib(matplotlib: Any) -> None:
    # Whether the font cache had to be built is no part of a program's output.
    logger = sys.modules["logging"].getLogger("matplotlib.font_manager")
    logger.addFilter(lambda record: "cache" not in str(record.msg))
    imports.stand_in(matplotlib, "use", lambda real, *_, **__: real("agg"))


def _adjust_pyplot(pyplot: Any) -> None:
    def show(*_: Any, block: bool | None = None) -> None:
        if block is not False and not pyplot.isinteractive():  # Otherwise the script goes on drawing.
            try:
                draw()
            finally:
                close()

    pyplot.show = show
    pyplot.Figure.show = lambda *_, **__: None

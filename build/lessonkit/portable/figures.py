"""Turns matplotlib's figures into pictures, in the same way for the check and for the browser."""

from __future__ import annotations

import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

DOTS_PER_INCH = 150
LONGEST_SIDE = 3000


def pictures() -> Iterator[bytes]:
    """Yields each open figure as PNG."""
    for manager in _managers():
        figure = manager.canvas.figure
        if len(figure.get_children()) > 1:  # An empty figure has only its background.
            picture = io.BytesIO()
            dpi = min(DOTS_PER_INCH, LONGEST_SIDE / max(figure.get_size_inches()))
            figure.savefig(picture, format="png", dpi=dpi, bbox_inches="tight", metadata={"Software": None})
            yield picture.getvalue()


def close() -> None:
    if _managers():
        sys.modules["matplotlib.pyplot"].close("all")


def draw_on_show(pyplot: Any, draw: Callable[[], object]) -> None:
    """Makes `show` call `draw` where it would open a window."""

    def show(*_: Any, block: bool | None = None) -> None:
        if block is not False and not pyplot.isinteractive():  # Otherwise the script goes on drawing.
            try:
                draw()
            finally:
                close()

    pyplot.show = show
    pyplot.Figure.show = lambda *_, **__: None


def _managers() -> list[Any]:
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    return sorted(helpers.Gcf.get_all_fig_managers(), key=lambda manager: manager.num) if helpers else []

"""Shows a turtle as it draws, in the browser. `turtle.py` animates, and the page gets each frame as SVG."""

from __future__ import annotations

import time
from collections.abc import Callable

from lessonkit.portable.drawings import Frame, drawing_from, drawing_svg, frame_of
from lessonkit.portable.turtles import TurtleWindow

FIRST_VIEW = Frame(-160, -120, 160, 120)
"""Every view has this shape, which workbench.css gives the picture too."""
FRAME_SECONDS = 1 / 30
CLOSING_FRAMES = 8


class LiveWindow(TurtleWindow):
    """`is_watched` is false while a run only repeats what is on the screen, or runs earlier code."""

    animates = True

    def __init__(
        self, spare_folder: str, show: Callable[[str], object], is_watched: Callable[[], bool]
    ) -> None:
        super().__init__(spare_folder)
        self._show, self._is_watched, self._sleep = show, is_watched, time.sleep
        self._view = self._goal = FIRST_VIEW
        self._next_frame = 0.0
        self._is_behind = False

    def refresh(self) -> None:
        self._is_behind = True
        if time.monotonic() >= self._next_frame:
            self.catch_up()

    def wait(self, milliseconds: float) -> None:
        super().wait(milliseconds)
        if self._is_watched():
            if milliseconds > 1000 * FRAME_SECONDS:
                self.catch_up()
            self._sleep(max(0, milliseconds) / 1000)

    def sleep(self, seconds: float) -> None:
        """Stands in for `time.sleep`."""
        self.catch_up()
        self._sleep(seconds)

    def catch_up(self) -> None:
        """Shows the window as it is now, if that is not on the screen yet."""
        if not (self._is_behind and self._is_watched()):
            return
        start, self._is_behind = time.monotonic(), False
        drawing = drawing_from(self.drawing())
        needed = frame_of(drawing)
        if (wider := self._goal.joined(needed)) != self._goal:
            self._goal = _in_shape(wider.resized(1.15 * wider.width, 1.15 * wider.height))
        self._view = _in_shape(_between(self._view, self._goal, 0.2).joined(needed))
        self._show(drawing_svg(drawing, self._view))
        # A large drawing gets fewer frames, so that most of the time is the program's.
        self._next_frame = start + max(FRAME_SECONDS, 4 * (time.monotonic() - start))

    def finish(self) -> None:
        """Closes in on the finished drawing."""
        if self.canvas is None:
            return
        drawing = drawing_from(self.drawing())
        cropped = _in_shape(frame_of(drawing)) if drawing.marks else self._view
        start = time.monotonic()
        for _ in range(CLOSING_FRAMES if len(drawing.marks) < 100 else 0):
            self._view = _between(self._view, cropped, 0.35)
            self._show(drawing_svg(drawing, self._view))
            start += FRAME_SECONDS
            self._sleep(max(0, start - time.monotonic()))
        self._show(drawing_svg(drawing, cropped))


def _in_shape(frame: Frame) -> Frame:
    zoom = max(frame.width / FIRST_VIEW.width, frame.height / FIRST_VIEW.height)
    return frame.resized(zoom * FIRST_VIEW.width, zoom * FIRST_VIEW.height)


def _between(start: Frame, end: Frame, share: float) -> Frame:
    return Frame(*(start[side] + share * (end[side] - start[side]) for side in range(4)))

"""Runs CPython's own `turtle.py` on the canvas of canvas.py, and reads off what it drew.

The check, `run_tests.py` and the browser all draw through this file.
"""

from __future__ import annotations

import ast
import contextlib
import linecache
import math
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

from lessonkit.portable.canvas import (
    SCREEN_SIZE,
    CanvasItem,
    Display,
    TclError,
    checked_width,
    text_box,
    tkinter_for,
)
from lessonkit.portable.colours import colour_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType, FrameType, ModuleType
    from typing import Any

MOST_STROKES = 200_000
GAME_MOVES = 300
"""How many moves and updates a loop that waits for keys or clicks is followed for."""
TIMER_MILLISECONDS = 10_000
NO_TURTLE = "this Python was installed without turtle"

_turtle_code: dict[str, CodeType] = {}


class TooManyStrokes(BaseException):
    """No `except Exception` hides it."""


class _Items(list[int]):
    """`turtle.py` copies this list at every move, to tell later which items are new. A range will do."""

    def __getitem__(self, index: Any) -> Any:
        if index == slice(None):
            return range(self[-1] + 1 if self else 0)
        return super().__getitem__(index)


class TurtleWindow(Display):
    """Serves `import turtle` once it is in `sys.meta_path`.

    `spare_folder` has a `turtle.py` for a Python that lacks its own.
    """

    animates = False

    def __init__(self, spare_folder: str = "") -> None:
        super().__init__()
        self.spare_folder = spare_folder
        self._module: Any = None
        self._screen: Any = None
        self._unpainted: dict[int, Any] = {}
        self._strokes = self._moves = 0
        self._closed_by: FrameType | None = None
        """The top level of the program that waited for the window to close. Later code finds it open."""

    def opened(self) -> None:
        """Is called when a program has imported turtle."""

    def refuse_more_strokes(self) -> None:
        raise TooManyStrokes(f"a drawing can have at most {MOST_STROKES:,} strokes")

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name != "turtle":
            return None
        standard = PathFinder.find_spec(name, [os.path.dirname(os.__file__)])
        first = PathFinder.find_spec(name)
        if first and first.origin and not (standard and standard.origin == first.origin):
            return None  # The program's own file hides it, as it would in class.
        spec: Any = standard or (self.spare_folder and PathFinder.find_spec(name, [self.spare_folder]))
        if not spec:
            raise ModuleNotFoundError(f"No module named 'turtle': {NO_TURTLE}", name=name)
        if spec.origin not in _turtle_code:
            _turtle_code[spec.origin] = spec.loader.get_code(name)
        spec.loader = self
        return spec  # type: ignore[no-any-return]

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: ModuleType) -> None:
        real = sys.modules.get("tkinter")
        sys.modules["tkinter"] = tkinter_for(self)
        try:
            exec(_turtle_code[str(module.__file__)], vars(module))
        finally:
            del sys.modules["tkinter"]
            if real:
                sys.modules["tkinter"] = real
        self._module = module
        self._count_moves(module)
        if not self.animates:
            self._skip_animation(module)
        self.opened()

    def _count_moves(self, turtle: Any) -> None:
        def move(pen: Any) -> None:
            if type(pen.items) is list:
                pen.items = _Items(pen.items)
            if pen._drawing or pen._fillpath:
                checked_width(pen._pensize)  # Tk would refuse it here, and painting may come much later.
                stroke(pen)
            self._end_if_waiting()

        def stroke(_: Any) -> None:
            if self._closed_by and self._closed_by in _callers():
                raise turtle.Terminator
            self._strokes += 1
            if self._strokes > MOST_STROKES:
                self.refuse_more_strokes()

        _call_first(turtle.RawTurtle, "_goto", move)
        _call_first(turtle.RawTurtle, "stamp", stroke)
        _call_first(turtle.RawTurtle, "_write", stroke)
        _call_first(turtle.TurtleScreen, "update", lambda _: self._end_if_waiting())
        _call_first(turtle.TurtleScreen, "tracer", lambda _: self._paint())
        _call_first(turtle._Screen, "_destroy", lambda _: self._paint())

    def _skip_animation(self, turtle: Any) -> None:
        """Makes each move in one step, and paints a turtle only when the picture is wanted."""
        paint_now = turtle.RawTurtle._update

        def paint_later(pen: Any) -> None:
            if not turtle.TurtleScreen._RUNNING:
                paint_now(pen)  # It reports that the window is closed.
            elif pen.screen._tracing:
                self._unpainted[id(pen)] = pen

        def at_full_speed(real: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
            def step(pen: Any, to: Any) -> None:
                speed, pen._speed = pen._speed, 0
                try:
                    real(pen, to)
                finally:
                    pen._speed = speed

            return step

        turtle.RawTurtle._update = paint_later
        for name in ("_goto", "_rotate", "_undogoto"):
            setattr(turtle.RawTurtle, name, at_full_speed(getattr(turtle.RawTurtle, name)))

    def _paint(self) -> None:
        self._screen = self._module.Turtle._screen or self._screen
        pens, self._unpainted = self._unpainted.values(), {}
        for pen in pens:
            pen.screen._updatecounter = 0
            with contextlib.suppress(TclError):  # The program has ended, or is elsewhere by now.
                if len(pen.currentLine) > 1:
                    pen.screen._drawline(pen.currentLineItem, pen.currentLine, pen._pencolor, pen._pensize)
                pen._drawturtle()

    def _end_if_waiting(self) -> None:
        """Ends a game, which would go round its loop for ever with nobody at the keys."""
        if self.listens:
            self._moves += 1
            if self._moves % GAME_MOVES == 0 and any(map(_is_in_open_loop, _callers())):
                raise SystemExit

    def main_loop(self) -> None:
        """Runs the timers for a while, and then goes on as if the window had been closed."""
        end = self.milliseconds + TIMER_MILLISECONDS
        while self.timers:
            timer = min(self.timers, key=lambda timer: timer[0])
            if max(timer[0], self.milliseconds) > end:
                break
            self.timers.remove(timer)
            self.wait(max(0, timer[0] - self.milliseconds))
            timer[1]()
        self.timers.clear()
        *_, self._closed_by = _callers()

    def wipe(self) -> None:
        """Clears the drawing and sends each turtle home."""
        if self._module and self._module.Turtle._screen:
            self._module.Turtle._screen.reset()

    def drawing_json(self) -> str:
        """Gives the drawing as text, which is empty if there is no more to see than in a new window."""
        drawing = self.drawing()
        if drawing is None:
            return ""
        has_figures = any(pen.isvisible() and pen.shape() != "classic" for pen in self._pens())
        if not (drawing["marks"] or has_figures or drawing["background"] != "#ffffff"):
            return ""
        import json

        return json.dumps(drawing, separators=(",", ":"))

    def _pens(self) -> list[Any]:
        return list(self._screen.turtles()) if self._screen else []

    def drawing(self) -> dict[str, Any] | None:
        """Describes the window as drawings.py reads it, or gives None if there is none."""
        if self.canvas is None:
            return None
        self._paint()
        cursors = set()
        for pen in self._pens():
            item = pen.turtle._item
            cursors.update(item if isinstance(item, list) else [item])
        marks: list[list[Any]] = []
        turtles: list[list[Any]] = []
        for number, item in self.canvas.items.items():
            if mark := _mark_of(item):
                (turtles if number in cursors else marks).append(mark)
        left, top, right, bottom = self.canvas.cget("scrollregion")
        x, y, (width, height) = (left + right) / 2, (top + bottom) / 2, self.window_size
        return {
            "background": colour_code(self.canvas.cget("bg")),
            "marks": marks,
            "turtles": turtles,
            "window": [x - width / 2, y - height / 2, x + width / 2, y + height / 2],
            "has_own_size": self.window_size != (SCREEN_SIZE[0] * 0.5, SCREEN_SIZE[1] * 0.75),
        }


def _call_first(owner: type, name: str, first: Callable[[Any], object]) -> None:
    real = getattr(owner, name)

    def both(self: Any, *arguments: Any, **keywords: Any) -> Any:
        first(self)
        return real(self, *arguments, **keywords)

    both.__doc__ = real.__doc__
    setattr(owner, name, both)


def _callers() -> Iterator[FrameType]:
    """Yields the frames of the program itself, which start at its top level."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if frame.f_globals.get("__name__") != "turtle" and frame.f_globals is not globals():
            yield frame
            if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__":
                return
        frame = frame.f_back


def _is_in_open_loop(frame: FrameType) -> bool:
    """Tells whether the frame is in a loop such as `while True` or `while not game_over`."""
    tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    for loop in ast.walk(tree):
        if isinstance(loop, ast.While) and loop.lineno <= frame.f_lineno <= (loop.end_lineno or 0):
            test = loop.test.operand if isinstance(loop.test, ast.UnaryOp) else loop.test
            if isinstance(test, (ast.Constant, ast.Name, ast.Attribute)):
                return True
    return False


def _mark_of(item: CanvasItem) -> list[Any] | None:
    """Gives the fields of a `Mark` of drawings.py, or None for an item that shows nothing."""
    options, kind = item.options, item.kind
    fill, width = options.get("fill", ""), options.get("width", 1)
    if not math.isfinite(sum(item.points)):
        return None
    if kind == "line" and fill:
        return ["line", _hundredths(item.points), fill, width]
    if kind == "polygon" and (fill or options.get("outline")):
        return ["shape", _hundredths(item.points), options.get("outline", ""), width, fill]
    if kind == "text" and fill and str(options.get("text", "")).strip():
        typeface, size, styles = options["font"]
        look = f"{typeface} {options.get('anchor', 's')} {styles}"
        return ["text", _hundredths(text_box(item)), fill, round(size, 2), "", str(options["text"]), look]
    if kind == "image" and (image := options.get("image")) and image.data:
        import base64

        (x, y), (across, down) = item.points, image.size
        box = (x - across / 2, y - down / 2, x + across / 2, y + down / 2)
        address = f"data:{image.mime};base64,{base64.b64encode(image.data).decode()}"
        return ["image", _hundredths(box), "", 0, "", address]
    return None


def _hundredths(numbers: list[float] | tuple[float, ...]) -> list[float]:
    """Rounds away the last digits, in which computers' sines differ."""
    return [round(number, 2) + 0.0 for number in numbers]

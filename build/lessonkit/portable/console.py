"""A program's screen and keyboard in the browser, and the way to end it without ending Python."""

import base64
import codecs
import io
import sys
from collections.abc import Awaitable, Callable
from types import CodeType
from typing import TYPE_CHECKING, NoReturn

from pyodide.ffi import can_run_sync, run_sync

from lessonkit.portable import figures

if TYPE_CHECKING:
    from collections.abc import Buffer

Show = Callable[[str], object]
Ask = Callable[[], Awaitable[str | None]]

FIGURE_ROOM = 2_000
"""A figure counts as this many characters, so that a loop cannot draw for ever."""

_TOOL = 4  # One of the ids that `sys.monitoring` leaves free.
sys.monitoring.use_tool_id(_TOOL, "lessonkit")


class Halt(BaseException):
    pass


class Console(io.RawIOBase):
    """`show` is given what is printed. `ask` is awaited for a line, and gives None if none will come.

    `typed` has the lines of an earlier attempt at the same run, and gains each new one. Until they are used
    up, and for `skip` characters more, the program only repeats what is already on the screen.
    """

    name = "<console>"

    def __init__(
        self,
        show: Show,
        ask: Ask | None,
        typed: list[str],
        limit: int,
        draw: Show | None = None,
        skip: int = 0,
    ) -> None:
        self.programs: set[str] = set()
        """The file names of the lesson's code."""
        self.halted: str | None = None
        self.silent = False
        self.before_asking: Callable[[], object] = lambda: None
        self.shown = 0
        """How much has been shown since the last typed line."""
        self._show, self._ask, self._draw, self._room = show, ask, draw, limit
        self._typed, self._replay, self._skip = typed, typed[::-1], skip
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    @property
    def replaying(self) -> bool:
        return bool(self._replay)

    def stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, encoding="utf-8", errors="backslashreplace", write_through=True)

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open, since its streams come and go."""

    def write(self, data: "Buffer") -> int:
        written = bytes(data)
        if self.halted:
            raise Halt
        if not (self.silent or self.replaying):
            text = self._decoder.decode(written)
            self._show(text[max(self._skip - self.shown, 0) : self._room])
            self._count(len(text))
        return len(written)

    def draw(self) -> None:
        """Show the open figures, as PNG in Base64."""
        if self._draw and not (self.silent or self.replaying or self.halted):
            for picture in figures.pictures():
                if self.shown >= self._skip:
                    self._draw(base64.b64encode(picture).decode())
                self._count(FIGURE_ROOM)

    def _count(self, size: int) -> None:
        self.shown += size
        self._room -= size
        if self._room < 0:
            self.halt("flood")

    def read_line(self) -> str:
        if self.halted:
            raise Halt
        if self.silent or self._ask is None:
            self.halt("starved")
        if self._replay:
            return self._replay.pop()
        self.before_asking()
        # A browser that cannot suspend Python runs the program again, with the lines typed so far.
        if not can_run_sync():
            self.halt("asks")
        line: str | None = run_sync(self._ask())
        if line is None:
            self.halt("stopped")
        self._typed.append(line)
        self.shown = self._skip = 0
        return line

    def halt(self, cause: str) -> NoReturn:
        """Make each further line of the program raise, so that no `except` can keep it going."""
        self.halted = cause
        sys.monitoring.register_callback(_TOOL, sys.monitoring.events.LINE, self._on_line)
        sys.monitoring.set_events(_TOOL, sys.monitoring.events.LINE)
        raise Halt

    def release(self) -> None:
        sys.monitoring.set_events(_TOOL, 0)

    def _on_line(self, code: CodeType, line: int) -> None:
        if code.co_filename in self.programs:
            raise Halt

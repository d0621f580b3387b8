"""A program's screen and keyboard in the browser, and the way to end it without ending Python."""

import codecs
import io
import sys
from collections.abc import Awaitable, Callable
from types import CodeType
from typing import TYPE_CHECKING, NoReturn

from pyodide.ffi import can_run_sync, run_sync

if TYPE_CHECKING:
    from collections.abc import Buffer

Show = Callable[[str], object]
Ask = Callable[[], Awaitable[str | None]]

_TOOL = 4  # One of the ids that `sys.monitoring` leaves free.
sys.monitoring.use_tool_id(_TOOL, "lessonkit")


class Halt(BaseException):
    pass


class Console(io.RawIOBase):
    """`show` is given what is printed. `ask` is awaited for a line, and gives None if none will come."""

    name = "<console>"

    def __init__(self, show: Show, ask: Ask | None, typed: list[str], limit: int) -> None:
        self.programs: set[str] = set()
        """The file names of the lesson's code."""
        self.halted: str | None = None
        self.silent = False
        self._show, self._ask, self._room = show, ask, limit
        self._replay = typed[::-1]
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
            self._show(text[: self._room])
            self._room -= len(text)
            if self._room < 0:
                self.halt("flood")
        return len(written)

    def read_line(self) -> str:
        if self.halted:
            raise Halt
        if self.silent or self._ask is None:
            self.halt("starved")
        if self._replay:
            return self._replay.pop()
        # A browser that cannot suspend Python runs the program again, with the lines typed so far.
        if not can_run_sync():
            self.halt("asks")
        line: str | None = run_sync(self._ask())
        if line is None:
            self.halt("stopped")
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

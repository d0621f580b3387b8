"""A program's screen and keyboard in the browser, and the way to end it without ending Python."""

import codecs
import io
import sys

from pyodide.ffi import can_run_sync, run_sync

_TOOL = 4  # One of the ids that `sys.monitoring` leaves free.
sys.monitoring.use_tool_id(_TOOL, "lessonkit")


class Halt(BaseException):
    pass


class Console(io.RawIOBase):
    """`show` is given what is printed. `ask` is awaited for a line, and gives None if none will come."""

    def __init__(self, show, ask, typed, limit):
        self.programs = set()
        """The file names of the lesson's code."""
        self.halted = None
        self.silent = False
        self._show, self._ask, self._room = show, ask, limit
        self._replay = typed[::-1]
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    @property
    def replaying(self):
        return bool(self._replay)

    def stream(self):
        return io.TextIOWrapper(self, encoding="utf-8", errors="backslashreplace", write_through=True)

    def writable(self):
        return True

    def close(self):
        """Its streams come and go."""

    def write(self, data):
        if self.halted:
            raise Halt
        if not (self.silent or self.replaying):
            text = self._decoder.decode(bytes(data))
            self._show(text[: self._room])
            self._room -= len(text)
            if self._room < 0:
                self.halt("flood")
        return len(data)

    def read_line(self):
        if self.halted:
            raise Halt
        if self.silent or self._ask is None:
            self.halt("starved")
        if self._replay:
            return self._replay.pop()
        # A browser that cannot suspend Python runs the program again, with the lines typed so far.
        if not can_run_sync():
            self.halt("asks")
        line = run_sync(self._ask())
        return self.halt("stopped") if line is None else line

    def halt(self, cause):
        """From now on each line of the program raises, so that no `except` can keep it going."""
        self.halted = cause
        sys.monitoring.register_callback(_TOOL, sys.monitoring.events.LINE, self._on_line)
        sys.monitoring.set_events(_TOOL, sys.monitoring.events.LINE)
        raise Halt

    def release(self):
        sys.monitoring.set_events(_TOOL, 0)

    def _on_line(self, code, line):
        if code.co_filename in self.programs:
            raise Halt

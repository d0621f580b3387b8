"""Records the watched variables after each line of a cell."""

from __future__ import annotations

import ast
import sys
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, NoReturn

MOST_STEPS = 1000
LONGEST_VALUE = 2000
WITHIN_A_LINE = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<lambda>")


class Tracer:
    """Records a line's row when the line ends, so after the rows of any function that it calls."""

    def __init__(self, cell: str, source: str, watch: tuple[str, ...], stop: Callable[[str, str], NoReturn]):
        self.steps: list[dict[str, Any]] = []
        self._cell, self._watch, self._stop = cell, watch, stop
        self._starts, self._one_line_loops = _statements(source)
        self._running: dict[FrameType, tuple[int, list[str]]] = {}
        """The unfinished line of each frame and what it has printed, innermost last."""

    def start(self) -> None:
        sys.settrace(self._enter)

    def end(self) -> None:
        sys.settrace(None)

    def printed(self, text: str) -> None:
        if self._running:
            next(reversed(self._running.values()))[1].append(text)

    def _enter(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if code.co_filename != self._cell or code.co_name in WITHIN_A_LINE:
            return None
        return self._event

    def _event(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "return":
            self._finish(frame)
        elif event == "line":
            line = self._starts.get(frame.f_lineno, frame.f_lineno)
            # Python reports a statement again for each of its lines, and each round of a comprehension.
            if frame not in self._running or self._running[frame][0] != line or line in self._one_line_loops:
                self._finish(frame)
                self._running[frame] = (line, [])
        return self._event

    def _finish(self, frame: FrameType) -> None:
        if frame not in self._running:
            return
        if len(self.steps) == MOST_STEPS:
            self._stop("steps", str(MOST_STEPS))
        line, printed = self._running.pop(frame)
        self.steps.append({"line": line, "variables": self._variables(frame), "printed": "".join(printed)})

    def _variables(self, frame: FrameType) -> tuple[tuple[str, str], ...]:
        own, code, found = frame.f_locals, frame.f_code, []
        local_names = () if code.co_name == "<module>" else code.co_varnames + code.co_cellvars
        for name in self._watch:
            scope = own if name in own or name in local_names else frame.f_globals
            try:
                text = repr(scope[name])
            except Exception:  # It does not exist yet, or is an object that is only half made.
                continue
            found.append((name, text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "…"))
        return tuple(found)


def _statements(source: str) -> tuple[dict[int, int], set[int]]:
    """Finds the first line of the statement that each line is part of, and the loops written on one line."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Running the cell shows them.
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return {}, set()
    starts, loops = {}, set()
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt) and type(node).__name__ != "Match":
            body = getattr(node, "body", None)
            end = body[0].lineno if body else (node.end_lineno or node.lineno) + 1
            starts.update(dict.fromkeys(range(node.lineno, end), node.lineno))
            if isinstance(node, (ast.For, ast.While)) and end == node.lineno:
                loops.add(node.lineno)
    return starts, loops

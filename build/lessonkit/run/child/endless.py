"""Ends a loop that never would. It counts effort and not seconds, so every run ends at the same place."""

from __future__ import annotations

import ast
import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import NoReturn

ROUND = "__loop_round__"
"""A built-in name, so that the program finds nothing new among its own."""
CALLING_ROUND = 10
"""The effort of a round that calls something. A plain one takes 1, as does printing a character."""
BYTES_FOR_ONE, SQUARED_BITS_FOR_ONE = 1000, 10**6
"""A round takes more where values are large, as in a loop that doubles one."""


class GivenUp(SystemExit):
    """Ends the cell as `exit()` would."""


class LoopCounter:
    def __init__(self, patience: int, mute: Callable[[], None]) -> None:
        """Gives up once the effort passes `patience`, or never if that is 0."""
        self.effort = 0
        self.endless = ""
        """Why it gave up: `loop` or `input`."""
        self._patience, self._mute = patience or float("inf"), mute
        self._rounds = self._next_weighing = self._weight = 0
        setattr(builtins, ROUND, self._round)

    def end(self) -> None:
        setattr(builtins, ROUND, bool)  # Later cells may call this one's functions.

    def add_counters(self, tree: ast.Module) -> None:
        for node in ast.walk(tree):
            if isinstance(node, ast.While) or (isinstance(node, ast.For) and not _is_over_range(node)):
                calls = any(isinstance(inner, ast.Call) for inner in ast.walk(node))
                effort = ast.Constant(CALLING_ROUND if calls else 1)
                counter = ast.Expr(ast.Call(ast.Name(ROUND, ast.Load()), [effort], []))
                counter.lineno = counter.end_lineno = node.lineno
                counter.col_offset = counter.end_col_offset = 0
                node.body.insert(0, counter)
        ast.fix_missing_locations(tree)

    def printed(self, text: str) -> None:
        self.effort += len(text) if self._rounds else 0

    def lacks_input(self) -> None:
        """Gives up if it may, and a loop is what has used all the input."""
        if self._rounds and self._patience < float("inf"):
            self._give_up("input")

    def _round(self, effort: int) -> None:
        self._rounds += 1
        if self._rounds > self._next_weighing:
            self._next_weighing = self._rounds + self._rounds // 32
            self._weight = _weight(sys._getframe(1))
        self.effort += effort + self._weight
        if self.effort > self._patience or self.endless:
            self._give_up("loop")

    def _give_up(self, why: str) -> NoReturn:
        # An `except` may catch this. It then prints nothing, and meets the same at the next round.
        self.endless = self.endless or why
        self._mute()
        raise GivenUp


def _is_over_range(loop: ast.For) -> bool:
    return isinstance(loop.iter, ast.Call) and getattr(loop.iter.func, "id", "") == "range"


def _weight(frame: FrameType) -> int:
    weight = 0
    for value in {**frame.f_globals, **frame.f_locals}.values():
        if type(value) is int:
            weight += value.bit_length() ** 2 // SQUARED_BITS_FOR_ONE
        elif type(value) in (str, bytes, list, tuple):
            weight += len(value) * (1 if isinstance(value, (str, bytes)) else 8) // BYTES_FOR_ONE
    return weight

"""Shows the run's day to SQLite, numpy and `uuid`, whose compiled code asks the system for the time itself.

The first run, which is the one shown, has the true day, and leaves SQLite and numpy as they are.
"""

from __future__ import annotations

import ast
import builtins
import functools
import time

from . import clock, imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SQL_FUNCTIONS = {
    # Each has the SQLite that brought it, and the places of the arguments that are times.
    "date": ((3,), [0]),
    "time": ((3,), [0]),
    "datetime": ((3,), [0]),
    "julianday": ((3,), [0]),
    "strftime": ((3,), [1]),
    "unixepoch": ((3, 38), [0]),
    "timediff": ((3, 43), [0, 1]),
}
SQL_KEYWORDS = {"current_date": "date", "current_time": "time", "current_timestamp": "datetime"}
NUMPY_DATES = ("datetime64", "M8", "busday")
REPLACE_NOW = "__replace_now__"


def install() -> None:
    imports.after("sqlite3.dbapi2", _adjust_sqlite)
    imports.after("uuid", lambda uuid: imports.stand_in(uuid, "uuid1", _uuid1))


def _uuid1(real: Callable[..., Any], node: int | None = None, clock_seq: int | None = None) -> Any:
    """Gives a sequence number, as `uuid1` then reads the clock through Python."""
    return real(node, clock.shift % 2**14 if clock_seq is None else clock_seq)


def _adjust_sqlite(sqlite: Any) -> None:
    real_connect = sqlite.connect

    @functools.cache
    def untouched() -> Any:
        return real_connect(":memory:", check_same_thread=False)

    def call(name: str, *given: Any) -> Any:
        arguments, places = list(given), SQL_FUNCTIONS[name][1]
        if len(arguments) == places[0]:
            arguments.append("now")
        for place in places:
            if place < len(arguments) and str(arguments[place]).lower() == "now":
                arguments[place] = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime())
        marks = ", ".join("?" * len(arguments))
        return untouched().execute(f"select {name}({marks})", arguments).fetchone()[0]

    def connect(real: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        connection = real(*arguments, **keywords)
        if clock.shift:
            for name, (since, _) in SQL_FUNCTIONS.items():
                if sqlite.sqlite_version_info >= since:  # An index takes only deterministic functions.
                    connection.create_function(name, -1, functools.partial(call, name), deterministic=True)
            for keyword, name in SQL_KEYWORDS.items():
                connection.create_function(keyword, 0, functools.partial(call, name))
        return connection

    imports.stand_in(sqlite, "connect", connect)


def may_ask_numpy(source: str) -> bool:
    return bool(clock.shift) and any(word in source for word in NUMPY_DATES)


def adjust_numpy_calls(tree: ast.Module) -> None:
    """Passes the arguments of each call that makes numpy dates through `_replace_now`."""
    setattr(builtins, REPLACE_NOW, _replace_now)
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _makes_dates(node)]:
        for index, argument in enumerate(call.args):
            if not isinstance(argument, ast.Starred):
                replaced = ast.Call(ast.Name(REPLACE_NOW, ast.Load()), [argument], [])
                call.args[index] = ast.copy_location(replaced, argument)
    ast.fix_missing_locations(tree)


def _makes_dates(call: ast.Call) -> bool:
    """Recognises `datetime64(...)`, and a call such as `array(..., dtype="M8[D]")`."""
    types = [keyword.value for keyword in call.keywords if keyword.arg == "dtype"]
    if _name(call.func) in ("array", "asarray"):
        types += call.args[1:]
    return any(word in _name(node) for node in [call.func, *types] for word in NUMPY_DATES)


def _name(node: ast.expr) -> str:
    if isinstance(node, ast.Constant):
        return str(node.value)
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _replace_now(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_replace_now, value))
    word = value.lower() if isinstance(value, str) else ""
    if word == "now":
        return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime())
    return time.strftime("%Y-%m-%d") if word == "today" else value

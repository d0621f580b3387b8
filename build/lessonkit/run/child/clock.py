"""Notices when code reads the clock, and shows it another day in each run but the first."""

from __future__ import annotations

import _random
import _thread
import itertools
import os
import sys
import time

from . import imports, notes, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

HOUR = 60 * 60
DAY = 24 * HOUR
NEXT_OF_EVERYTHING = 400 * DAY + 13 * HOUR + 17 * 60 + 23
"""Changes the year, month, day, weekday, hour, minute and second at once."""
TIMERS = ("time", "perf_counter", "monotonic", "process_time", "thread_time")
MAY_ACT_MEANWHILE = ("subprocess", "multiprocessing", "signal")
HOUSEKEEPING = ("matplotlib",)
"""Libraries that read the date for themselves: a bar chart tries whether each of its labels is a date."""
LAG_SECONDS = 0.125
"""On another day, libraries see this much more time pass at each new line on which they read a timer.

So a duration that one of them shows, such as unittest's `0.000s`, differs every time and not only by chance.
"""
FILE_TIME_TICK = 2
"""The coarsest file system keeps times to this many seconds."""

shift = 0
"""Seconds from the true time to this run's."""
_skipped = 0.0
"""Seconds of sleep that were left out. Every clock moves on by as much."""
_started = 0.0
_timed_lines: set[tuple[str, int]] = set()
_time, _localtime = time.time, time.localtime


def install() -> None:
    for name in TIMERS:
        if hasattr(time, name):
            _adjust_timer(name)
    for name in ("localtime", "gmtime", "ctime"):
        imports.stand_in(time, name, _from_seconds)
    imports.stand_in(time, "asctime", lambda real, *moment: real(*moment or [_localtime(_now())]))
    imports.stand_in(
        time, "strftime", lambda real, form, *moment: real(form, *moment or [_localtime(_now())])
    )
    imports.after("datetime", _adjust_datetime)


def begin(day: int, started: float) -> None:
    """Moves the clock, unless `day` is 0. `started` is the true time at which the run's folder was made."""
    global shift, _started
    _started = started
    shift = day * NEXT_OF_EVERYTHING if day < 2 else int(_random.Random(day).random() * 1000 * DAY)
    # Two runs have waited in earnest. Many more are possible only if these do not.
    if day >= 2 and not notes.in_worker():
        skip_sleeps()


def skip_sleeps() -> None:
    imports.stand_in(time, "sleep", _skip_sleep)


def shift_file_times(status: os.stat_result) -> os.stat_result:
    """Moves those of a file's times that fall within this run to the run's day."""
    if not shift:
        return status
    earliest, latest = _started - FILE_TIME_TICK, _time() + FILE_TIME_TICK
    reduced: Any = status.__reduce__()
    numbers, named = list(reduced[1][0]), reduced[1][1]
    for index, name in enumerate(("st_atime", "st_mtime", "st_ctime", "st_birthtime"), 7):
        if earliest <= named.get(name, 0) <= latest:
            _note("library timer")
            named[name] += shift
            if name + "_ns" in named:
                named[name + "_ns"] += shift * 10**9
            if index < len(numbers):
                numbers[index] += shift
    return os.stat_result(numbers, named)


def _note(kind: str) -> None:
    if not notes.has("drew_on", kind) and not stack.library_is_loading():
        notes.add("drew_on", "library timer" if kind == "date" and _is_housekeeping() else kind)


def _is_housekeeping() -> bool:
    callers = itertools.takewhile(lambda frame: not stack.is_own(frame.f_code.co_filename), stack.frames())
    return any(frame.f_globals.get("__name__", "").startswith(HOUSEKEEPING) for frame in callers)


def _now() -> float:
    _note("date")
    return _time() + _skipped + shift


def _note_if_now(seconds: object) -> None:
    """Notes the date when a timer's reading or a new file's time is turned into one."""
    if isinstance(seconds, (int, float)) and _started - HOUR < seconds - shift < _time() + _skipped + HOUR:
        _note("date")


def _adjust_timer(name: str) -> None:
    def ahead() -> float:
        # Libraries time their waits by the monotonic clock, and those must not be cut short.
        lag = _read_timer(may_lag=name != "monotonic")
        return lag + (shift if name == "time" else 0) + (0 if name.endswith("_time") else _skipped)

    imports.stand_in(time, name, lambda real: real() + ahead())
    imports.stand_in(time, name + "_ns", lambda real: real() + int(ahead() * 10**9))


def _read_timer(may_lag: bool) -> float:
    """Notes the reading, and returns the lag for this caller."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    file = frame.f_code.co_filename
    if stack.is_own(file) or file == "<timeit-src>":  # A lesson may compare its own timings.
        _note("timer")
        return 0
    _note("library timer")
    if not shift or not may_lag:
        return 0
    _timed_lines.add((file, frame.f_lineno))
    return len(_timed_lines) * LAG_SECONDS


def _skip_sleep(real: Callable[[float], None], seconds: float) -> None:
    global _skipped
    alone = not _thread._count() and sys.modules.keys().isdisjoint(MAY_ACT_MEANWHILE)
    if alone and isinstance(seconds, (int, float)) and seconds > 0:
        _skipped += seconds
    else:
        real(seconds)


def _from_seconds(real: Callable[[float], Any], seconds: float | None = None) -> Any:
    _note_if_now(seconds)
    return real(_now() if seconds is None else seconds)


def _adjust_datetime(module: Any) -> None:
    def now(cls: Any, tz: Any = None) -> Any:
        return cls.fromtimestamp(_now(), tz)

    def today(cls: Any) -> Any:
        return cls.fromtimestamp(_now())

    def utcnow(cls: Any) -> Any:
        _note("date")
        return real_utcnow.__get__(None, cls)() + module.timedelta(seconds=shift)

    def watch_conversions(owner: type) -> None:
        def fromtimestamp(cls: Any, timestamp: Any, *arguments: Any, **keywords: Any) -> Any:
            _note_if_now(timestamp)
            return real.__get__(None, cls)(timestamp, *arguments, **keywords)

        real = vars(owner)["fromtimestamp"]
        imports.set_method(owner, "fromtimestamp", classmethod(fromtimestamp))

    real_utcnow = vars(module.datetime)["utcnow"]
    imports.set_method(module.date, "today", classmethod(today))
    imports.set_method(module.datetime, "now", classmethod(now))
    imports.set_method(module.datetime, "utcnow", classmethod(utcnow))
    watch_conversions(module.date)
    watch_conversions(module.datetime)

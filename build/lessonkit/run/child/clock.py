"""Notices when the lesson's own code reads the clock, and shows it another day in each run but the first."""

from __future__ import annotations

import _random
import _thread
import gc
import sys
import time

from . import imports, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

DAY = 24 * 60 * 60
NEXT_OF_EVERYTHING = 400 * DAY + 13 * 60 * 60 + 17 * 60 + 23
"""Changes the year, month, day, weekday, hour, minute and second at once."""
TIMERS = ("time", "perf_counter", "monotonic", "process_time", "thread_time")
MAY_ACT_MEANWHILE = ("subprocess", "multiprocessing", "signal")

_shift = 0
_skipped = 0.0
"""Seconds of sleep that were left out. Every clock moves on by as much."""
_time, _localtime = time.time, time.localtime


def install() -> None:
    for name in TIMERS:
        if hasattr(time, name):
            _adjust_timer(name)
    for name in ("localtime", "gmtime", "ctime"):
        imports.StandIn(time, name, _from_seconds)
    imports.StandIn(time, "asctime", lambda real, *moment: real(*moment or [_localtime(_now())]))
    imports.StandIn(time, "strftime", lambda real, form, *moment: real(form, *moment or [_localtime(_now())]))
    imports.after("datetime", _adjust_datetime)


def begin(seed: int) -> None:
    global _shift
    if seed >= 2:  # Two runs have waited in earnest. Many more are possible only if these do not.
        imports.StandIn(time, "sleep", _skip_sleep)
    _shift = seed * NEXT_OF_EVERYTHING if seed < 2 else int(_random.Random(seed).random() * 1000 * DAY)


def _read(kind: str) -> int:
    """Notes the reading, and returns the seconds to add to it. Libraries get the true day."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    if not stack.is_own(frame.f_code.co_filename):
        return 0
    stack.drew_on.add(kind)
    return _shift


def _now() -> float:
    return _time() + _skipped + _read("date")


def _adjust_timer(name: str) -> None:
    def ahead() -> float:
        shift = _read("timer")
        return (shift if name == "time" else 0) + (0 if name.endswith("_time") else _skipped)

    imports.StandIn(time, name, lambda real: real() + ahead())
    imports.StandIn(time, name + "_ns", lambda real: real() + int(ahead() * 10**9))


def _skip_sleep(real: Callable[[float], None], seconds: float) -> None:
    global _skipped
    alone = not _thread._count() and sys.modules.keys().isdisjoint(MAY_ACT_MEANWHILE)
    if alone and isinstance(seconds, (int, float)) and seconds > 0:
        _skipped += seconds
    else:
        real(seconds)


def _from_seconds(real: Callable[[float], Any], seconds: float | None = None) -> Any:
    return real(_now() if seconds is None else seconds)


def _adjust_datetime(module: Any) -> None:
    def now(cls: Any, tz: Any = None) -> Any:
        return cls.fromtimestamp(_now(), tz)

    def today(cls: Any) -> Any:
        return cls.fromtimestamp(_now())

    def utcnow(cls: Any) -> Any:
        return real_utcnow.__get__(None, cls)() + module.timedelta(seconds=_read("date"))

    # These classes refuse new attributes, and a subclass would show in `type` and fail `isinstance`.
    date, datetime = (gc.get_referents(vars(cls))[0] for cls in (module.date, module.datetime))
    real_utcnow = datetime["utcnow"]
    _replaced.extend([date["today"], datetime["now"], real_utcnow])
    date["today"] = classmethod(today)
    datetime.update(now=classmethod(now), utcnow=classmethod(utcnow))
    getattr(sys, "_clear_internal_caches" if sys.version_info >= (3, 13) else "_clear_type_cache")()


_replaced: list[Any] = []
"""Kept alive, as the interpreter's caches may still point at them."""

"""Loads the runtime's packages into the browser's Python, when a program imports them."""

import contextlib
import importlib
import io
import os
import sys
import warnings
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Any

from lessonkit.portable import figures

Install = Callable[[str], Awaitable[bool]]


class Packages:
    """`modules` are those that the runtime has packages for. `install` unpacks one's, with its needs."""

    def __init__(self, modules: Iterable[str], install: Install) -> None:
        self.modules = frozenset(modules)
        self.missed: set[str] = set()
        """Those that something tried to import before they were installed."""
        self._install = install
        self._installed: set[str] = set()
        sys.meta_path.append(self)
        os.environ["MPLBACKEND"] = "agg"

    def find_spec(self, name: str, *_: object) -> None:
        """Take note of an import that no other finder could serve."""
        if name in self.modules and name not in self._installed:
            self.missed.add(name)

    async def load(self, modules: Iterable[str]) -> str | None:
        """Install and import them, outside any program's time limit. Name one that cannot be installed."""
        wanted = [name for name in sorted(modules) if name.partition(".")[0] in self.modules]
        for top in sorted({name.partition(".")[0] for name in wanted} - self._installed):
            if not await self._install(top):
                return top
            self._installed.add(top)
        if wanted:
            # The last two must be there before a program is, so that `fresh_settings` can reach them.
            for name in (*wanted, "numpy.random", "matplotlib.pyplot"):
                _import_quietly(name)
        self.missed.clear()
        return None


def _import_quietly(name: str) -> None:
    """Leave any error for the program's own import to raise, at its line."""
    unseen = io.StringIO()
    with (
        contextlib.suppress(Exception),
        contextlib.redirect_stdout(unseen),
        contextlib.redirect_stderr(unseen),
    ):
        importlib.import_module(name)


@contextlib.contextmanager
def fresh_settings(seed: int, draw: Callable[[], object]) -> Iterator[None]:
    """Keep what a program sets in a package from the next one, as packages are imported only once."""
    loaded: dict[str, Any] = sys.modules
    with contextlib.ExitStack() as undo:
        # This also forgets which warnings have been shown.
        undo.enter_context(warnings.catch_warnings())
        if numpy := loaded.get("numpy"):
            numpy.random.seed(seed)
            undo.enter_context(numpy.printoptions())
            undo.enter_context(numpy.errstate())
        if pyplot := loaded.get("matplotlib.pyplot"):
            figures.draw_on_show(pyplot, draw)
            undo.enter_context(pyplot.rc_context())
            undo.callback(figures.close)
            loaded["matplotlib"].use = lambda *_, **__: None  # No other backend works in a worker.
        if sklearn := loaded.get("sklearn"):
            undo.enter_context(sklearn.config_context())
        if pandas := loaded.get("pandas"):
            undo.callback(_reset_pandas, pandas)
        yield


def _reset_pandas(pandas: Any) -> None:
    with warnings.catch_warnings(action="ignore"):  # Of options that are deprecated.
        pandas.reset_option("all")

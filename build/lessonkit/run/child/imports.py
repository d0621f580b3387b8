"""Adjusts modules as they are imported, and refuses those that open windows."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

from . import stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

WINDOWS = ("turtle", "tkinter")
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep

_adjusters: dict[str, Callable[[Any], None]] = {}
_preloaded: set[str] = set()


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def after(name: str, adjust: Callable[[Any], None]) -> None:
    _adjusters[name] = adjust
    if name in sys.modules:
        adjust(sys.modules[name])


def module_files() -> list[str]:
    """The files of modules from beyond the standard library that were loaded since the last call."""
    names = sys.modules.keys() - _preloaded
    _preloaded.update(names)
    # A lazy module would load itself if it were asked for an attribute in the ordinary way.
    modules = [sys.modules[name] for name in names if issubclass(type(sys.modules[name]), type(sys))]
    files = [object.__getattribute__(module, "__dict__").get("__file__") for module in modules]
    return [file for file in files if isinstance(file, str) and _is_added(file)]


def _is_added(file: str) -> bool:
    standard = file.startswith(STANDARD_LIBRARY) and "-packages" not in file
    return not standard and not stack.is_own(file) and file != sys.argv[0]


def make_importable(folder: str, modules: list[str], at_start: frozenset[str]) -> None:
    """As for a script in `folder`, its modules hide all of the same name that Python starts without."""
    hidden = set(modules) - at_start - set(sys.builtin_module_names)
    if hidden:
        __import__("traceback")  # Ours must not be built on the lesson's `token.py`.
        for name in [name for name in sys.modules if name.partition(".")[0] in hidden - {"traceback"}]:
            del sys.modules[name]
    sys.path.insert(0, folder)


class _Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in _adjusters and name not in WINDOWS:
            return None
        spec: Any = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None or stack.is_own(spec.origin):
            return None
        execute = spec.loader.exec_module

        def execute_and_adjust(module: ModuleType) -> None:
            if name in WINDOWS:
                raise ImportError(f"{name} opens a window, which lesson code cannot do while it is checked")
            execute(module)
            _adjusters[name](module)

        spec.loader.exec_module = execute_and_adjust
        return spec  # type: ignore[no-any-return]


class StandIn:
    """Replaces a built-in function. Like one, and unlike a `def`, it does not turn into a method in a class."""

    def __init__(self, owner: Any, name: str, call: Callable[..., Any]) -> None:
        """`call` is given the real function, then the arguments."""
        self.__wrapped__ = real = getattr(owner, name)
        self.__name__ = self.__qualname__ = name
        self.__module__, self.__doc__ = owner.__name__, real.__doc__
        self._call = call
        setattr(owner, name, self)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._call(self.__wrapped__, *arguments, **keywords)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __reduce__(self) -> str:
        return self.__name__

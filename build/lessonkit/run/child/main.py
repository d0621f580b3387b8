"""Starts the child: `python main.py serve|once BYTECODE_FOLDER ROOT_FOLDER`."""

import sys

AT_START = frozenset(sys.modules)


def main() -> None:
    del sys.path[0]
    # Loaded before the bytecode folder is switched, so that they use the interpreter's own.
    for name in ("__future__", "ast", "contextlib", "importlib.machinery", "linecache", "warnings"):
        __import__(name)
    import os

    mode, bytecode = sys.argv[1:3]
    # Not through sys.path: the packages beside lessonkit are not those of the class's interpreter.
    package = sys.modules["lessonkit"] = type(sys)("lessonkit")
    package.__path__ = [__file__.rsplit(os.sep, 3)[0]]
    sys.pycache_prefix, sys.dont_write_bytecode = bytecode, False
    try:
        start = __import__("lessonkit.run.child.start").run.child.start
    except Exception:  # Damaged bytecode.
        sys.pycache_prefix, sys.dont_write_bytecode = None, True
        __import__("shutil").rmtree(bytecode, ignore_errors=True)
        start = __import__("lessonkit.run.child.start").run.child.start
    sys.pycache_prefix, sys.dont_write_bytecode = None, True
    for name in [name for name in sys.modules if name.partition(".")[0] == "lessonkit"]:
        del sys.modules[name]
    start.start(mode, AT_START)


if __name__ == "__main__":
    main()

"""Brings each Python that a lesson's program starts under the guard. It is found through PYTHONPATH."""

import os
import sys


def _start() -> None:
    folder = os.path.dirname(__file__)
    sys.path[:] = [entry for entry in sys.path if entry != folder]
    # The program may have started any Python at all.
    if "LESSONKIT_WORKER" in os.environ and sys.hexversion >= 0x03090000:
        import ast
        from importlib.machinery import SourceFileLoader

        main = type(sys)("lessonkit_main")
        main.__file__ = os.path.join(os.path.dirname(folder), "main.py")
        SourceFileLoader(main.__name__, main.__file__).exec_module(main)
        settings = ast.literal_eval(os.environ["LESSONKIT_WORKER"])
        main.load("workers", settings["bytecode"], may_save=False).start_worker(settings)
    # This file hides the interpreter's own of the same name, if it has one.
    ours = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = ours


_start()

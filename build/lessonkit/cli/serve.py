"""lessonkit serve"""

import signal
import sys
import threading
import time
import webbrowser
from argparse import Namespace
from collections.abc import Sequence

from lessonkit.cli.messages import print_problems
from lessonkit.problems import Problem
from lessonkit.run.interpreter import find_interpreter
from lessonkit.run.runner import Runner
from lessonkit.serve.preview import preview


class _Terminal:
    """Speaks when a lesson's problems change, and not at every save."""

    def __init__(self) -> None:
        self._said: dict[str, list[str]] = {}

    def announce(self, message: str) -> None:
        print(message, flush=True)

    def checked(self, name: str, problems: Sequence[Problem], failure: str) -> None:
        # Typing above a problem moves it, which is no news.
        now = [failure, *(f"{each.at.file} {each.message} {each.detail}" for each in problems)]
        if self._said.get(name) == now:
            return
        self._said[name] = now
        print_problems(problems)
        if failure:
            print(f"lessonkit: {failure}", file=sys.stderr, flush=True)
        elif not problems:
            self.announce(f"{name}: no problems.")


def run(options: Namespace) -> int:
    interpreter, terminal = find_interpreter(options.python), _Terminal()
    # An editor that runs the preview as a task ends it this way.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with preview(options.path, options.port, lambda: Runner(interpreter, options.cache), terminal) as address:
        terminal.announce(f"Previewing {options.path} at {address} (Ctrl-C stops it)")
        if options.open:
            # It may not return until the browser is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while True:
            time.sleep(1)  # On Windows, Ctrl-C ends a sleep but not a wait on a lock.

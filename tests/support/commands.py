"""Runs lessonkit as a user does."""

import os
import subprocess
import sys

LESSON = """
title: Sums
files: [numbers.txt]
steps:
  - predict: Add them up
    code: |
      print(sum(map(int, open("numbers.txt"))))
    ask: What is printed?
    options: [5, 6, 7]
    answer: 6
    notes: Take a vote.
"""


def command(*arguments):
    return [sys.executable, "-m", "lessonkit", *map(str, arguments)]


def lessonkit(*arguments, cwd, **environment):
    return subprocess.run(
        command(*arguments),
        cwd=cwd,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def contents(folder):
    """Every file of the packs."""
    files = (path for path in folder.rglob("*") if path.is_file() and ".lessonkit" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

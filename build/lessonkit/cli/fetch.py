"""lessonkit fetch"""

import sys
import textwrap
from argparse import Namespace
from functools import partial

from lessonkit.cli.messages import print_problems
from lessonkit.cli.summary import count
from lessonkit.export.tools import install_packages
from lessonkit.plan.python import required_packages
from lessonkit.problems import SetupError
from lessonkit.spec.find import find_lessons
from lessonkit.spec.read import read_leniently
from lessonkit.wheels.fetch import Pyodide, fetch
from lessonkit.wheels.sources import chosen_source


def run(options: Namespace) -> int:
    source, announce = chosen_source(), partial(print, flush=True)
    names: set[str] = set()
    status = 0
    for path in find_lessons(options.paths):
        lesson, problems = read_leniently(path)
        if lesson:
            names.update(required_packages(lesson))
        else:
            print_problems(problems)
            status = 1
    if not names:
        print("No lesson lists a package under `requires`, so there is nothing to fetch.")
        return status
    pyodide = Pyodide(install_packages(announce) / "pyodide" / "pyodide-lock.json")
    states = dict.fromkeys(("fetched", "up to date", "not fetched"), 0)
    for name in sorted(names):
        try:
            states["fetched" if fetch(name, pyodide, source, announce) else "up to date"] += 1
        except SetupError as error:
            states["not fetched"] += 1
            reasons = textwrap.indent(str(error), "  ")
            print(f"lessonkit: {name} was not fetched, and none of it was kept:\n{reasons}", file=sys.stderr)
    print(", ".join(f"{count(n, 'package')} {state}" for state, n in states.items() if n) + ".")
    if states["fetched"]:
        print("To put the new ones in the packs, run: lessonkit build")
    return status or (2 if states["not fetched"] else 0)

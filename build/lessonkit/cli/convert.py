"""lessonkit import"""

from argparse import Namespace
from pathlib import Path

from lessonkit.cli.messages import print_problems
from lessonkit.cli.summary import count
from lessonkit.importer.convert import import_lesson
from lessonkit.problems import SetupError


def run(options: Namespace) -> int:
    source: Path = options.file
    target: Path = options.out or Path("lessons", f"{source.stem}.yaml")
    if not source.is_file():
        raise SetupError(f"{source} is not a file. Name a Markdown or Quarto file, or a notebook.")
    imported = import_lesson(source, target)
    print_problems(imported.problems)
    print(f'Wrote {target} with {count(imported.steps, "step")}. Next: lessonkit check "{target}"')
    return 0

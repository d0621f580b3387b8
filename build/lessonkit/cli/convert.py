"""lessonkit import"""

from argparse import Namespace
from pathlib import Path

from lessonkit.cli.messages import print_problems
from lessonkit.cli.summary import count
from lessonkit.importer.convert import import_markdown
from lessonkit.problems import SetupError
from lessonkit.run.interpreter import find_interpreter
from lessonkit.run.runner import Runner


def run(options: Namespace) -> int:
    source: Path = options.file
    target: Path = options.out or Path("lessons", f"{source.stem}.yaml")
    if not source.is_file():
        raise SetupError(f"{source} is not a file. Name a Marp deck or a Markdown lesson.")
    print(f"Importing {source}. This runs the Python code in it.", flush=True)
    with Runner(find_interpreter(options.python), cache=options.cache) as runner:
        imported = import_markdown(source, target, runner)
    print_problems(imported.problems)
    print(f'Wrote {target} with {count(imported.steps, "step")}. Next: lessonkit check "{target}"')
    return 0

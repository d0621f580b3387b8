"""The files of `code/` and `solutions/`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from lessonkit.document.blocks import TEST_SCRIPT, SolutionFile, StudentFile, TestCase
from lessonkit.listings.standalone import Joiner
from lessonkit.portable.script import test_script
from lessonkit.programs.names import NOTEBOOK
from lessonkit.programs.program import Program
from lessonkit.spec.models import Limits

CODE, SOLUTIONS = "code", "solutions"


@dataclass
class Files:
    joiner: Joiner
    short_setups: Mapping[Program, str]
    _texts: dict[str, dict[str, str]] = field(default_factory=lambda: {CODE: {}, SOLUTIONS: {}})
    _tasks: dict[str, list[object]] = field(default_factory=lambda: {CODE: [], SOLUTIONS: []})
    _last_cell: Program | None = None

    def add(self, program: Program, source: str, folder: str, name: str = "") -> str:
        """Gives the program a file in which `source` stands for it, and returns its path in the pack."""
        if program.echo and folder == CODE and not name:
            self._last_cell = program
            return f"{CODE}/{NOTEBOOK}"
        text = self.joiner.program(program, source, self.short_setups.get(program))
        return self.add_text(text, folder, name or program.name)

    def add_text(self, text: str, folder: str, name: str) -> str:
        self._texts[folder][name] = text
        return f"{folder}/{name}"

    def add_tests(self, number: int, path: str, tests: tuple[TestCase, ...]) -> None:
        folder, _, name = path.partition("/")
        self._tasks[folder].append({"number": number, "file": name, "tests": list(map(asdict, tests))})

    def all(self, data: Mapping[str, Path], limits: Limits) -> tuple[StudentFile | SolutionFile, ...]:
        if self._last_cell:
            self.add_text(self.joiner.notebook(self._last_cell), CODE, NOTEBOOK)
        for folder, tasks in self._tasks.items():
            if tasks:
                self.add_text(self._test_script(tasks, limits), folder, TEST_SCRIPT)
        return (
            *(StudentFile(name, text.encode()) for name, text in self._texts[CODE].items()),
            *(StudentFile(name, path, is_data=True) for name, path in data.items()),
            *(SolutionFile(name, text.encode()) for name, text in self._texts[SOLUTIONS].items()),
            *(SolutionFile(name, path) for name, path in data.items() if self._texts[SOLUTIONS]),
        )

    def _test_script(self, tasks: list[object], limits: Limits) -> str:
        words = {
            key: word
            for key, word in self.joiner.labels.items()
            if key.startswith("test_") or key in ("task", "error")
        }
        settings = {
            "tasks": tasks,
            "seconds": limits.seconds,
            "output_size": limits.output_mb * 10**6,
            "words": words,
        }
        return test_script(settings)

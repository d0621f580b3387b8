"""The files of `code/` and `solutions/`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from lessonkit.compose.standalone import notebook, standalone, without_prints
from lessonkit.document.blocks import TEST_SCRIPT, SolutionFile, StudentFile, TestCase
from lessonkit.portable.script import test_script
from lessonkit.prove.lab import Lab
from lessonkit.prove.names import NOTEBOOK
from lessonkit.prove.script import Script
from lessonkit.spec.models import Limits

CODE, SOLUTIONS = "code", "solutions"


@dataclass
class Files:
    lab: Lab
    labels: Mapping[str, str]
    _texts: dict[str, dict[str, str]] = field(default_factory=lambda: {CODE: {}, SOLUTIONS: {}})
    _tasks: dict[str, list[object]] = field(default_factory=lambda: {CODE: [], SOLUTIONS: []})
    _shorter: dict[Script, Script] = field(default_factory=dict)
    _last_cell: Script | None = None

    def order(self, script: Script | None) -> None:
        """Tries out a more readable file for a program with setup."""
        if script and script.runs and not script.echo and (text := without_prints(script, self.labels)):
            self._shorter[script] = trial = script.variant(text, script.at)
            trial.setup = ()
            self.lab.order(trial, proven=False)

    def add(self, script: Script, folder: str, name: str = "") -> str:
        """Gives the program a file, and returns its path in the pack."""
        if script.echo and folder == CODE and not name:
            self._last_cell = script if script.sound else self._last_cell
            return f"{CODE}/{NOTEBOOK}"
        trial = self._shorter.get(script)
        if trial and script.sound and not trial.stopped and _behaviour(trial) == _behaviour(script):
            # Made again, since the run may have shown that its `# =>` comments are answers.
            return self.add_text(without_prints(script, self.labels) or "", folder, name or script.name)
        source = script.shown if folder == CODE else script.source
        return self.add_text(standalone(script, source, self.labels), folder, name or script.name)

    def add_text(self, text: str, folder: str, name: str) -> str:
        self._texts[folder][name] = text
        return f"{folder}/{name}"

    def add_tests(self, number: int, path: str, tests: tuple[TestCase, ...]) -> None:
        folder, _, name = path.partition("/")
        self._tasks[folder].append({"number": number, "file": name, "tests": list(map(asdict, tests))})

    def all(self, limits: Limits) -> tuple[StudentFile | SolutionFile, ...]:
        if self._last_cell:
            self.add_text(notebook(self._last_cell, self.labels), CODE, NOTEBOOK)
        for folder, tasks in self._tasks.items():
            if tasks:
                self.add_text(self._test_script(tasks, limits), folder, TEST_SCRIPT)
        data = self.lab.files.items()
        return (
            *(StudentFile(name, text.encode()) for name, text in self._texts[CODE].items()),
            *(StudentFile(name, path, is_data=True) for name, path in data),
            *(SolutionFile(name, text.encode()) for name, text in self._texts[SOLUTIONS].items()),
            *(SolutionFile(name, path) for name, path in data if self._texts[SOLUTIONS]),
        )

    def _test_script(self, tasks: list[object], limits: Limits) -> str:
        words = {
            key: word
            for key, word in self.labels.items()
            if key.startswith("test_") or key in ("task", "error")
        }
        settings = {
            "tasks": tasks,
            "seconds": limits.seconds,
            "output_size": limits.output_mb * 10**6,
            "words": words,
        }
        return test_script(settings)


def _behaviour(script: Script) -> set[object]:
    return {(result.output, result.raised and result.raised.message) for result in script.results}

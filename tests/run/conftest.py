import textwrap

import pytest

from lessonkit.run.interpreter import find_interpreter
from lessonkit.run.jobs import Cell, Job
from lessonkit.run.runner import CAN_FORK, Runner


class Bench:
    """Runs one program at a time."""

    def __init__(self, runner):
        self.runner = runner

    def outcome(self, source, *, files=(), seconds=30, output_bytes=10**6, memory_bytes=2**31, **keys):
        cell = Cell("main.py", textwrap.dedent(source).lstrip("\n"), **keys)
        return self.runner.run([Job((cell,), tuple(files), seconds, output_bytes, memory_bytes)])[0]

    def run(self, source, **keys):
        return self.outcome(source, **keys).runs[0]

    def cell(self, source, **keys):
        run = self.run(source, **keys)
        assert run.stopped is None
        return run.cells[0]

    def output(self, source, **keys):
        cell = self.cell(source, **keys)
        assert cell.raised is None
        return cell.output

    def outputs(self, source, **keys):
        return {run.cells[0].output for run in self.outcome(source, **keys).runs}


@pytest.fixture(scope="package")
def bench():
    with Runner(find_interpreter(None), cache=False) as runner:
        yield Bench(runner)


@pytest.fixture(scope="package")
def fresh():
    """Starts a process for each run, as on Windows."""
    with Runner(find_interpreter(None), cache=False, fork=False) as runner:
        yield Bench(runner)


@pytest.fixture(scope="package")
def unconfined():
    """Has the guard alone, as on Windows and macOS."""
    with Runner(find_interpreter(None), cache=False, confine=False) as runner:
        yield Bench(runner)


@pytest.fixture(params=["bench", "fresh"] if CAN_FORK else ["fresh"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def new_bench():
    """Makes its folders at its first run, so after the test has set where."""
    with Runner(find_interpreter(None), cache=False) as runner:
        yield Bench(runner)

"""Proves a task's tests: each passes on the solution, and not all pass on the starter."""

from dataclasses import replace

from lessonkit.document.blocks import TestCase
from lessonkit.portable.compare import passes, same_output, same_value, tidy
from lessonkit.prove.failures import explain_stop, headline, lesson_traceback
from lessonkit.prove.findings import Findings
from lessonkit.prove.judge import Judge, brief, diff, differ
from lessonkit.prove.lab import Lab
from lessonkit.prove.load import typed_lines
from lessonkit.prove.output import ECHO_HINT, refreshed, says_nothing
from lessonkit.prove.script import Script
from lessonkit.run.jobs import CellResult, Value
from lessonkit.spec.models import Task, TaskTest
from lessonkit.spec.values import Text


class Trials:
    def __init__(self, task: Task, starter: Script | None, solution: Script | None, lab: Lab) -> None:
        self._task, self._starter, self._solution = task, starter, solution
        self._tests = [test for test in task.tests if _well_formed(test, lab.judge.findings)]
        if self._tests and (solution is None or solution.shown_only):
            advice = "Give the task a `solution` that runs, so that the tests can be tried on it."
            lab.judge.findings.failed("test", task.at_key("tests"), "nothing proves these tests", advice)
            self._tests = []
        self._trials = [_trial(test, solution) for test in self._tests]
        self._on_solution = self._order(solution, lab)
        self._on_starter = self._order(starter, lab)

    def _order(self, script: Script | None, lab: Lab) -> list[Script]:
        if script is None or not script.runs:
            return []
        runs = []
        for trial in self._trials:
            run = script.variant(script.bare, script.at)
            run.text, run.input = script.text, [Text(line) for line in trial.input]
            run.probes, run.aloud = (trial.call,) if trial.call else (), True
            lab.order(run, proven=False)
            runs.append(run)
        return runs

    def prove(self, judge: Judge) -> tuple[TestCase, ...]:
        if not self._solution or not self._solution.sound:
            for test in self._tests:
                judge.findings.blocked("test", test.at)
            return ()
        self._trials = list(map(_with_quotes, self._tests, self._trials, self._on_solution))
        runs = zip(self._tests, self._trials, self._on_solution, strict=True)
        for test, trial, run in runs:
            _prove(test, trial, run, judge)
        if self._starter and self._starter.sound and self._on_starter:
            at = self._task.at_key("tests")
            if all(map(_passes, self._trials, self._on_starter)):
                advice = "Add a test that only a finished program passes."
                judge.findings.failed("test", at, "the starter already passes every test", advice)
            else:
                judge.findings.proven("test", self._starter.at)
        return tuple(self._trials)


def _well_formed(test: TaskTest, findings: Findings) -> bool:
    needed = test.output if test.value is None else test.call
    if needed is None:
        advice = "`output` is what is printed, and `value` is what `call` gives."
        findings.failed("test", test.at, "a test needs `output`, or both `call` and `value`", advice)
    elif test.output is not None and says_nothing(test.output):
        findings.failed(
            "test", test.output.at, "any program passes an `output` of `...` alone", "State a line."
        )
    else:
        return True
    return False


def _trial(test: TaskTest, solution: Script | None) -> TestCase:
    typed = typed_lines(test.input) or (solution.input if solution else ())
    return TestCase(
        tuple(map(str, typed)),
        None if test.output is None else tidy(test.output),
        None if test.call is None else test.call.strip(),
        None if test.value is None else test.value.strip(),
    )


def _value(result: CellResult) -> Value:
    return result.values[0] if result.values else Value()


def _with_quotes(test: TaskTest, trial: TestCase, run: Script) -> TestCase:
    """Gives a string back the quotes that YAML dropped."""
    real = _value(run.result).repr if run.results else ""
    if test.value is not None and real.startswith(("'", '"')):
        forms = (test.value, test.value.with_quotes or test.value)
        return replace(trial, value=real) if any(same_value(form, real) for form in forms) else trial
    return trial


def _passes(trial: TestCase, run: Script) -> bool:
    return (
        bool(run.results)
        and not run.stopped
        and all(
            passes(trial.output, trial.value, r.output, _value(r).repr, bool(r.raised or _value(r).error))
            for r in run.results
        )
    )


def _prove(test: TaskTest, trial: TestCase, run: Script, judge: Judge) -> None:
    findings = judge.findings
    if _passes(trial, run):
        if test.input and test.call is None and (unused := min(r.unused_input for r in run.results)):
            first = typed_lines(test.input)[-unused]
            findings.failed(
                "test", first.at, f"the solution never reads the input `{brief(first, 40)}`", "Remove it."
            )
        else:
            findings.proven("test", test.at)
        return
    if run.stopped:
        findings.failed("test", test.at, *explain_stop(run, run.stopped, "in this test, the solution")[1:])
    elif raised := next((result.raised for result in run.results if result.raised), None):
        message = f"in this test, the solution fails with {brief(headline(raised))}"
        findings.failed("test", test.at, message, lesson_traceback(run, raised))
    elif error := next((_value(result).error for result in run.results if _value(result).error), ""):
        findings.failed("test", test.at_key("call"), f"on the solution, this call fails with {brief(error)}")
    else:
        key, stated, seen = "value", trial.value or "", [_value(result).repr for result in run.results]
        if trial.output is not None and not all(same_output(trial.output, text) for text in run.printed):
            key, stated, seen = (
                "output",
                trial.output,
                [refreshed(trial.output, text) for text in run.printed],
            )
        if differ(seen):
            judge.varies("test", test.at_key(key), f"the solution's {key}", run, seen)
        else:
            detail = f"{diff(stated, seen[0] if seen else '')}\nMend the test or the solution."
            if key == "output" and trial.input:
                detail += f" {ECHO_HINT} A line of `...` stands for any lines."
            findings.failed("test", test.at_key(key), f"the solution does not give this test's {key}", detail)

"""Proves a task's tests: each passes on the solution, and not all pass on the starter."""

from dataclasses import replace

from lessonkit.claims.failures import explain_stop, lesson_traceback
from lessonkit.claims.judge import Judge
from lessonkit.claims.output import ECHO_HINT, refreshed
from lessonkit.document.blocks import TestCase
from lessonkit.plan.model import TaskPlan, TestPlan
from lessonkit.portable.compare import passes, same_output, same_value
from lessonkit.programs.load import typed_lines
from lessonkit.programs.result import Result, differ, headline
from lessonkit.quoting import brief, diff
from lessonkit.run.jobs import CellResult, Value
from lessonkit.spec.models import TaskTest


def prove_tests(task: TaskPlan, judge: Judge) -> list[TestCase]:
    if task.solution not in judge.sound:
        for test in task.tests:
            judge.findings.blocked("test", test.keys.at)
        return []
    cases = {test: _with_quotes(test, judge.results[test.on_solution]) for test in task.tests}
    for test, case in cases.items():
        _prove(test.keys, case, judge.results[test.on_solution], judge)
    if cases and task.starter and task.starter in judge.sound:
        if all(test.on_starter and _passes(cases[test], judge.results[test.on_starter]) for test in cases):
            advice = "Add a test that only a finished program passes."
            message = "the starter already passes every test"
            judge.findings.failed("test", task.keys.at_key("tests"), message, advice)
        else:
            judge.findings.proven("test", task.starter.at)
    return list(cases.values())


def _value(run: CellResult) -> Value:
    return run.values[0] if run.values else Value()


def _with_quotes(test: TestPlan, result: Result) -> TestCase:
    """Gives a string back the quotes that YAML dropped."""
    real, stated = _value(result.first).repr if result.runs else "", test.keys.value
    if stated is not None and real.startswith(("'", '"')):
        forms = (stated, stated.with_quotes or stated)
        if any(same_value(form, real) for form in forms):
            return replace(test.case, value=real)
    return test.case


def _passes(case: TestCase, result: Result) -> bool:
    if not result.runs or result.stopped:
        return False
    return all(
        passes(case.output, case.value, run.output, _value(run).repr, bool(run.raised or _value(run).error))
        for run in result.runs
    )


def _prove(test: TaskTest, case: TestCase, result: Result, judge: Judge) -> None:
    findings = judge.findings
    if _passes(case, result):
        if test.input and test.call is None and (unused := min(run.unused_input for run in result.runs)):
            first = typed_lines(test.input)[-unused]
            message = f"the solution never reads the input `{brief(first, 40)}`"
            findings.failed("test", first.at, message, "Remove it.")
        else:
            findings.proven("test", test.at)
    elif stop := result.stopped:
        findings.failed(
            "test", test.at, *explain_stop(result.program, stop, "in this test, the solution")[1:]
        )
    elif raised := next((run.raised for run in result.runs if run.raised), None):
        message = f"in this test, the solution fails with {brief(headline(raised))}"
        findings.failed("test", test.at, message, lesson_traceback(result, raised))
    elif error := next((_value(run).error for run in result.runs if _value(run).error), ""):
        findings.failed("test", test.at_key("call"), f"on the solution, this call fails with {brief(error)}")
    else:
        _report_difference(test, case, result, judge)


def _report_difference(test: TaskTest, case: TestCase, result: Result, judge: Judge) -> None:
    key, stated, seen = "value", case.value or "", [_value(run).repr for run in result.runs]
    if case.output is not None and not all(same_output(case.output, text) for text in result.printed):
        key, stated = "output", case.output
        seen = [refreshed(case.output, text) for text in result.printed]
    if differ(seen):
        judge.varies("test", test.at_key(key), f"the solution's {key}", result, seen)
        return
    detail = f"{diff(stated, seen[0] if seen else '')}\nMend the test or the solution."
    if key == "output" and case.input:
        detail += f" {ECHO_HINT} A line of `...` stands for any lines."
    judge.findings.failed("test", test.at_key(key), f"the solution does not give this test's {key}", detail)

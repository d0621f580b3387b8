"""Plans a task's tests: each is tried on the solution and on the starter."""

from dataclasses import replace

from lessonkit.claims.output import says_nothing
from lessonkit.document.blocks import TestCase
from lessonkit.findings import Findings
from lessonkit.plan.model import TaskPlan, TestPlan
from lessonkit.portable.compare import tidy
from lessonkit.programs.load import typed_lines
from lessonkit.programs.names import Names
from lessonkit.programs.program import Program
from lessonkit.spec.models import TaskTest
from lessonkit.spec.values import Text


def plan_tests(task: TaskPlan, names: Names, findings: Findings) -> TaskPlan:
    starter, solution = task.starter, task.solution
    tests = [test for test in task.keys.tests if _is_well_formed(test, findings)]
    if (
        not task.keys.tests
        and starter
        and solution
        and starter.bare
        and _all_code(starter) == _all_code(solution)
    ):
        advice = "Leave students something to do, or remove `solution`."
        findings.error(starter.at, "the starter is the same as the solution", advice)
    if not tests:
        return task
    if solution is None or solution.unchecked:
        advice = "Give the task a `solution` that runs, so that the tests can be tried on it."
        findings.failed("test", task.keys.at_key("tests"), "nothing proves these tests", advice)
        return task
    test_file = "" if starter and starter.language.to_python else names.take(f"task_{task.number}")
    return replace(task, tests=[_plan(test, starter, solution) for test in tests], test_file=test_file)


def _all_code(program: Program) -> list[str]:
    return [part.bare for part in (*program.setup, program)]


def _is_well_formed(test: TaskTest, findings: Findings) -> bool:
    needed = test.output if test.value is None else test.call
    if needed is None:
        advice = "`output` is what is printed, and `value` is what `call` gives."
        findings.failed("test", test.at, "a test needs `output`, or both `call` and `value`", advice)
    elif test.output is not None and says_nothing(test.output):
        message = "any program passes an `output` of `...` alone"
        findings.failed("test", test.output.at, message, "State a line.")
    else:
        return True
    return False


def _plan(test: TaskTest, starter: Program | None, solution: Program) -> TestPlan:
    case = TestCase(
        tuple(map(str, typed_lines(test.input) or solution.input)),
        None if test.output is None else tidy(test.output),
        None if test.call is None else test.call.strip(),
        None if test.value is None else test.value.strip(),
    )
    return TestPlan(test, case, _tested(solution, case), _tested(starter, case) if starter else None)


def _tested(program: Program, case: TestCase) -> Program:
    return replace(
        program.variant(program.bare, program.at),
        text=program.text,
        input=[Text(line) for line in case.input],
        probes=(case.call,) if case.call else (),
        probes_print=True,
    )

"""The one place that decides which code and which results are kept from students."""

import ast
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from lessonkit.languages.python.source import statements
from lessonkit.plan.model import Plan, QuestionPlan, StepPlan
from lessonkit.programs.program import Program
from lessonkit.programs.result import Result
from lessonkit.prove.answers import AnswerKey
from lessonkit.spec.models import Question

_SECRET_ROLES = {"solution": "a task's solution", "stuck": "the teacher's code for a student who is stuck"}
_THE_CODE = r"(?:this|(?:this|the) (?:code|program|script|loop))(?: above| below)?"
_ASKS_FOR_OUTPUT = re.compile(
    r"\bwhat(?:'s| does| do you think| will| is| gets) [^?.]{0,30}?"
    r"\b(?:print(?:ed)?|output|shown?|display(?:ed)?)"
    rf"(?: out| here| on the screen| (?:of|by|from) {_THE_CODE})?\?"
    rf"|\bpredict the output(?: of {_THE_CODE})?[.:]?$",
    re.I,
)
_SUPPOSES = re.compile(r"\b(if|when|after|now|then|change|suppose|instead|next|your?)\b", re.I)


@dataclass(frozen=True)
class Withheld:
    code: Mapping[Program, str]
    """The programs that students must not get, each with what it is."""
    results: frozenset[Program]
    """The programs whose output, error, figures and `# =>` comments are answers."""
    steps: frozenset[StepPlan]
    """The steps in whose prose the results that fences state are answers."""


def what_is_withheld(
    plan: Plan, sound: Mapping[Program, Result], answers: Mapping[QuestionPlan, AnswerKey]
) -> Withheld:
    code = {each: _SECRET_ROLES[each.role] for each in plan.programs if each.role in _SECRET_ROLES}
    results: set[Program] = set()
    steps: set[StepPlan] = set()
    asked = _Asked()
    for step in plan.steps:
        predicts, exercise = step.keys.stage == "predict", step.exercise
        if predicts or any(answers[each].source or asks_for_output(each.keys) for each in step.questions):
            steps.add(step)
        if predicts:
            results.update(step.listed)
        if step.program and (step in steps or (exercise and exercise.answer_is == "the output")):
            results.add(step.program)
        if step.program and exercise and exercise.answer_is == "the code":
            code[step.program] = f"the answer to a `{exercise.key}` exercise"
        for result in (sound[program] for program in step.listed if program in sound):
            if asked.is_repeated_by(result):
                results.add(result.program)
            elif result.program in results and result.program not in code:
                asked.add(result)
    return Withheld(code, frozenset(results), frozenset(steps))


def asks_for_output(question: Question) -> bool:
    """Goes by its words, where it does not say what proves its answer."""
    ask = (question.ask or "").replace("`", "").strip()
    supposes = _SUPPOSES.search(re.sub(r"(?i)do you think", "", ask))
    return question.answer_from is None and bool(_ASKS_FOR_OUTPUT.search(ask)) and not supposes


class _Asked:
    """The programs whose results students are asked to work out."""

    def __init__(self) -> None:
        self._by_last_statement: dict[str, list[tuple[Result, list[str]]]] = defaultdict(list)

    def add(self, result: Result) -> None:
        if not result.is_silent:
            own = _statements(result.program)
            self._by_last_statement[own[-1]].append((result, own))

    def is_repeated_by(self, result: Result) -> bool:
        """Tells whether this holds all of such a program, and gives all that it does."""
        own = set(_statements(result.program)) if self._by_last_statement else set()
        return any(
            own.issuperset(asked_statements) and _gives_all_of(asked, result)
            for statement in own
            for asked, asked_statements in self._by_last_statement.get(statement, ())
        )


def _statements(program: Program) -> list[str]:
    """Lists its statements without comments or layout."""
    try:
        return [ast.dump(statement) for statement in statements(program.python)] or [program.bare]
    except RecursionError:
        return [program.bare]


def _gives_all_of(asked: Result, other: Result) -> bool:
    error, again = (one.first.raised and one.first.raised.type for one in (asked, other))
    printed = not asked.printed[0] or f"\n{asked.printed[0]}\n" in f"\n{other.printed[0]}\n"
    return printed and error in (None, again) and set(asked.first.figures) <= set(other.first.figures)

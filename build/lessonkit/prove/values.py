"""Proves `facts` and `assert`: expressions that are evaluated after a program."""

import re

from lessonkit.portable.compare import tidy
from lessonkit.prove.judge import Judge, brief, differ
from lessonkit.prove.script import Attempt, Script
from lessonkit.prove.source import always_true
from lessonkit.run.jobs import CellResult, Value
from lessonkit.spec.values import Text

FACT_NAME = r"[^\W\d][\w-]*"
_MAY_CHANGE = re.compile(r"\.\w+\(|:=|\bnext\(")


def declare_facts(script: Script, judge: Judge) -> None:
    for name in script.facts:
        if not re.fullmatch(FACT_NAME, name):
            advice = "Use one word of letters, digits and underscores, such as `free_riders`."
            judge.findings.error(name.at, f"`{name}` cannot be a fact's name", advice)
        elif (first := judge.fact_places.setdefault(name, name.at)) != name.at:
            earlier, later = sorted([first, name.at])
            message = f"the fact `{name}` is already named at line {earlier.line}"
            judge.findings.error(
                later, message, "Facts belong to the whole lesson: give this one another name."
            )
        judge.facts.setdefault(name, None)


def prove_values(script: Script, judge: Judge) -> None:
    for index, (name, expression) in enumerate(script.facts.items()):
        _prove_fact(name, expression, [result.values[index] for result in script.results], script, judge)
    for index, expression in enumerate(script.asserts, len(script.facts)):
        _prove_assert(expression, [result.values[index] for result in script.results], script, judge)


def refuse_side_effects(attempt: Attempt, control: Attempt, judge: Judge) -> None:
    """`control` ran the same scripts, and evaluated none of their `facts` or `assert`."""
    if "clock" in attempt.outcome.chance:
        return  # Two runs can then differ by themselves.
    earlier: list[Text] = []
    for index, script in enumerate(attempt.scripts):
        evaluated, plain = (
            {_effect(run.cells[index]) for run in tried.outcome.runs if index < len(run.cells)}
            for tried in (attempt, control)
        )
        if earlier and len(evaluated) == 1 and plain and evaluated.isdisjoint(plain):
            suspect = next((text for text in reversed(earlier) if _MAY_CHANGE.search(text)), earlier[-1])
            message = f"this expression, or another, changes what the code at line {script.at.line} does"
            advice = "Students do not run it, so let it only look: `stack[-1]`, not `stack.pop()`."
            judge.findings.error(suspect.at, message, advice)
            return
        earlier += [*script.facts.values(), *script.asserts]


def _effect(result: CellResult) -> object:
    return result.output, result.raised and result.raised.type, repr(result.steps)


def _prove_fact(name: Text, expression: Text, values: list[Value], script: Script, judge: Judge) -> None:
    if _raises("fact", expression, values, judge):
        return
    if differ(seen := [value.text for value in values]):
        judge.varies("fact", expression.at, f"the fact `{name}`", script, seen)
    else:
        judge.facts[name] = tidy(seen[0])
        judge.findings.proven("fact", expression.at)


def _prove_assert(expression: Text, values: list[Value], script: Script, judge: Judge) -> None:
    findings = judge.findings
    if _raises("assert", expression, values, judge):
        return
    if what := always_true(expression) or _true_by_kind(values[0].repr):
        advice = "Write a comparison, such as `total == 6`, and give each its own line of the list."
        findings.failed(
            "assert", expression.at, f"this is {what}, which counts as true whatever it holds", advice
        )
    elif all(value.true for value in values):
        findings.proven("assert", expression.at)
    elif any(value.true for value in values):
        judge.varies("assert", expression.at, "whether this is true", script, [v.repr for v in values])
    else:
        sides = values[0].sides
        real = (
            f"It compares {' with '.join(map(brief, sides))}."
            if sides
            else f"It gives {brief(values[0].repr)}."
        )
        advice = "Mend the code, or this assertion and the prose that it backs."
        findings.failed(
            "assert", expression.at, f"`{brief(expression.strip())}` is not true", f"{real}\n{advice}"
        )


def _true_by_kind(shown: str) -> str:
    if re.match(r"<(function|built-in|bound|class|generator|map|filter|zip)\b", shown):
        return "something that is never called or gone through"
    if shown == "'False'":
        return "a string"
    return "a list of results" if re.fullmatch(r"[\[({](True, )*False(, (True|False))*,?[])}]", shown) else ""


def _raises(kind: str, expression: Text, values: list[Value], judge: Judge) -> bool:
    if error := next((value.error for value in values if value.error), ""):
        advice = "Write a Python expression. It can use the names that the code has set by its end."
        message = f"`{brief(expression.strip(), 60)}` fails with {brief(error)}"
        judge.findings.failed(kind, expression.at, message, advice)
    return bool(error)

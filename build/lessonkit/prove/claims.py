"""Proves what a program's keys say: that it runs, its `error`, `output`, `facts` and `assert`."""

import re

from lessonkit.portable.compare import tidy
from lessonkit.prove.comments import prove_comments
from lessonkit.prove.failures import explain_error, explain_stop, headline, lesson_traceback
from lessonkit.prove.judge import Judge, brief, diff, differ
from lessonkit.prove.output import prove_output
from lessonkit.prove.report import Update
from lessonkit.prove.script import Script
from lessonkit.prove.values import declare_facts, prove_values
from lessonkit.run.jobs import Raised
from lessonkit.spec.values import Text


def prove(script: Script, judge: Judge) -> None:
    declare_facts(script, judge)
    if script.shown_only:
        return
    script.sound = _ran(script, judge) and _ended_as_stated(script, judge)
    if not script.sound:
        stated = [("output", script.output), *(("fact", name) for name in script.facts)]
        for kind, text in stated + [("assert", text) for text in script.asserts]:
            if text is not None:
                judge.findings.blocked(kind, text.at)
        return
    _refuse_unused_input(script, judge)
    if script.output is not None:
        prove_output(script.output, script, judge)
    prove_comments(script, judge)
    prove_values(script, judge)


def names_error(stated: str, raised: Raised) -> bool:
    """Whether `stated` is the error's type, or its type and message."""
    # Python's suggestion is no part of the message, and whether there is one depends on the version.
    stated = re.sub(r"\. Did you (mean|forget to import)\b.*\?$", "", whole := tidy(stated).strip())
    module = re.match(r"(\w+\.)*", stated)
    prefix = module[0] if module and f"\n{module[0]}{raised.type}" in raised.traceback else ""
    real = tidy(headline(raised))
    return whole == real or stated.removeprefix(prefix) in (raised.type, real)


def _ran(script: Script, judge: Judge) -> bool:
    """False, with the cause reported once, if a run did not get to the script's end or to an error in it."""
    findings, attempt, stop = judge.findings, script.attempt, script.stopped
    if attempt is None:
        findings.blocked("runs", script.at)
        return False
    if stop and stop.cell == script.name:
        findings.failed("runs", *explain_stop(script, stop))
        return False
    raised = [result.raised for result in script.results if result.raised]
    after_surprise = attempt.first_surprise < attempt.places[script]
    if not stop and len(script.results) == len(attempt.outcome.runs) and not (raised and after_surprise):
        if not any(error.type in judge.explained for error in raised):
            return True
    elif all(used.sound for used in script.setup):
        _explain_clash(script, judge)
        return False
    findings.blocked("runs", script.at)
    return False


def _explain_clash(script: Script, judge: Judge) -> None:
    """Each piece of the setup works alone, but they do not work together."""
    assert script.attempt
    at = script.uses[0].at if script.uses else script.at
    errors = [r.cells[i].raised for r in script.attempt.outcome.runs for i in range(len(r.cells))[-1:]]
    if stop := script.stopped:
        judge.findings.failed("runs", at, *explain_stop(script, stop, "the code that runs first")[1:])
    else:
        detail = next((lesson_traceback(script, raised) for raised in errors if raised), "")
        judge.findings.failed(
            "runs", at, "the code that runs first fails here, though it works alone", detail
        )


def _ended_as_stated(script: Script, judge: Judge) -> bool:
    errors = [result.raised for result in script.results]
    if script.error is not None:
        return _prove_error(script.error, script, errors, judge)
    if raised := next(filter(None, errors), None):
        advice = script.advice or f"Mend the code or, if it is meant to fail, add `error: {raised.type}`."
        if not all(errors):
            advice = "It fails in some runs only: look for randomness or a set's order."
        judge.findings.failed("runs", *explain_error(script, raised, advice))
        return False
    judge.findings.proven("runs", script.at)
    return True


def _prove_error(stated: Text, script: Script, errors: list[Raised | None], judge: Judge) -> bool:
    findings = judge.findings
    if all(raised and names_error(stated, raised) for raised in errors):
        findings.proven("error", stated.at)
        return True
    real = [(headline(raised) if ":" in stated else raised.type) if raised else "" for raised in errors]
    if differ(real):
        judge.varies("error", stated.at, "the error", script, [text or "no error" for text in real])
    elif errors[0] is None:
        message = f"the code does not fail with {brief(stated.strip())}: it runs to its end"
        findings.failed("error", stated.at, message, "Remove `error`, or change the code.")
    else:
        same_type = names_error(stated.partition(":")[0], errors[0])
        advice = (
            f"That is the wording of Python {judge.python}. `{errors[0].type}` alone holds for every version."
            if same_type
            else f"{lesson_traceback(script, errors[0])}\nThe code ran in Python {judge.python}."
        )
        message = f"the error's {'message' if same_type else 'type'} is not as stated"
        findings.failed("error", stated.at, message, f"{diff(stated, real[0])}\n{advice}")
        if script.updatable:
            findings.updates.append(Update(stated.at, tidy(real[0])))
        return True  # It does fail, so the other claims can be judged in this same check.
    return False


def _refuse_unused_input(script: Script, judge: Judge) -> None:
    unused = min(result.unused_input for result in script.results)
    if unused and not script.spare_input:
        first = script.input[-unused]
        message = f"the code never reads the input `{brief(first, 40)}`"
        judge.findings.error(first.at, message, "Remove it: `input` has one line for each call of `input()`.")

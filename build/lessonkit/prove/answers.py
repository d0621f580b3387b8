"""Proves a question's answer from its step's run."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lessonkit.portable.compare import screen_lines, tidy
from lessonkit.problems import Position
from lessonkit.prove.claims import names_error
from lessonkit.prove.findings import Findings
from lessonkit.prove.judge import Judge, brief, diff, differ
from lessonkit.prove.script import Script
from lessonkit.spec.models import Question
from lessonkit.spec.suggest import suggest
from lessonkit.spec.values import Text
from lessonkit.spec.yaml.hints import yaml_hint

_IN_WORDS = "For an answer in words, write `answer_from: author`."


@dataclass(frozen=True, slots=True)
class Proof:
    """What `answer_from` names."""

    part: Literal["output", "line", "error"]
    at: Position
    line: int = 0

    def __str__(self) -> str:
        return f"line {self.line} of the output" if self.line else f"the {self.part}"


def proof_of(question: Question, script: Script | None, predicts: bool, findings: Findings) -> Proof | None:
    """None for an answer in the author's words."""
    stated = question.answer_from
    can_run = script is not None and bool(script.source) and not script.shown_only
    if stated is None and (not predicts or not (can_run or question.answer)):
        return None
    source = "output" if stated is None else " ".join(stated.lower().split())
    at = question.at_key("answer_from" if stated is not None else "answer" if question.answer else "ask")
    line = re.fullmatch(r"line ?([1-9][0-9]{0,8})", source)
    if source == "author":
        return None
    if not line and source not in ("output", "error"):
        advice = suggest(source, ["output", "error", "author", "line 1"]).strip()
        message = "`answer_from` is `output`, `error`, `author`, or a line of the output such as `line 2`"
        findings.error(at, message, advice)
    elif not can_run:
        advice = (
            "Give the step Python `code` that runs or, for an answer in words, write `answer_from: author`."
        )
        findings.failed("answer", at, "this step runs no code that could prove the answer", advice)
    else:
        return (
            Proof("line", at, int(line[1])) if line else Proof("error" if source == "error" else "output", at)
        )
    return None


def settled(proof: Proof | None, question: Question, script: Script | None) -> Proof | None:
    """Code that fails before it prints has only its error to predict."""
    only_fails = script and script.sound and script.result.raised and not script.printed[0]
    if proof and only_fails and question.answer_from is None and (question.answer or question.options):
        return replace(proof, part="error")
    return proof


def prove_answer(
    proof: Proof, answers: Sequence[Text], options: Sequence[Text], script: Script, judge: Judge
) -> list[str]:
    """The true answers: the stated ones if they hold, or else the run's."""
    findings = judge.findings
    at = answers[0].at if answers else proof.at
    if not script.sound:
        findings.blocked("answer", at)
        return []
    seen = [_real(proof, script, run) for run in range(len(script.results))]
    if differ([real or "" for real in seen]):
        judge.varies("answer", at, str(proof), script, [real or "" for real in seen])
        return []
    if (real := seen[0]) is None:
        findings.failed("answer", proof.at, *_nothing_there(proof, script))
        return []
    if len(answers) > 1 and not options and proof.part != "error":
        # With nothing to choose from, they are the lines to write: all of them, in order.
        answers = [Text.placed("\n".join(map(tidy, answers)), at)]
    is_true = _test(proof, script, real, several=len(answers) > 1)
    true_options = [option for option in options if is_true(option)]
    stated = {tidy(answer) for answer in answers}
    if false := next((answer for answer in answers if not is_true(answer)), None):
        message = f"the answer is `{brief(false.strip(), 60)}`, but {proof} is `{brief(real, 60)}`"
        findings.failed(
            "answer", false.at, message, f"{diff(false, real)}\n{_advice(proof, script, false, judge)}"
        )
    elif options and not true_options:
        findings.failed(
            "answer", options[0].at, f"no option is {proof}, `{brief(real, 60)}`", "Add it as one."
        )
    elif also := [o for o in true_options if tidy(o) not in (stated or {tidy(true_options[0])})]:
        message = f"the option `{brief(also[0].strip(), 60)}` is true as well"
        findings.failed("answer", also[0].at, message, "Change it, or add it to `answer`.")
    else:
        findings.proven("answer", at)
        return [tidy(answer) for answer in answers or true_options] or [real]
    return []


def _real(proof: Proof, script: Script, run: int) -> str | None:
    printed, raised = script.printed[run], script.results[run].raised
    if proof.part == "error":
        return raised.type if raised else None
    if proof.part == "output":
        return printed or None
    lines = screen_lines(printed)
    return lines[proof.line - 1] if proof.line <= len(lines) else None


def _test(proof: Proof, script: Script, real: str, *, several: bool) -> Callable[[str], bool]:
    if proof.part == "error":
        return lambda text: all(r.raised and names_error(text, r.raised) for r in script.results)
    # Several answers are each a line of the output.
    true = set(real.split("\n")) if several else {real}
    return lambda text: tidy(text) in true


def _nothing_there(proof: Proof, script: Script) -> tuple[str, str]:
    if proof.part == "error":
        return "the answer is to come from an error, but the code runs to its end", _IN_WORDS
    if count := len(screen_lines(script.printed[0])):
        return (
            f"there is no {proof}",
            f"The last is line {count}. `line N` counts printed lines, not lines of code.",
        )
    if script.result.raised:
        return "the code fails before it prints anything", f"Write `answer_from: error`. {_IN_WORDS}"
    return "the answer is to come from the output, but the code prints nothing", _IN_WORDS


def _advice(proof: Proof, script: Script, answer: Text, judge: Judge) -> str:
    lines = screen_lines(script.printed[0])
    if proof.part == "error":
        return f"The code ran in Python {judge.python}. Change the answer or the code. {_IN_WORDS}"
    if tidy(answer) in lines:
        number = lines.index(tidy(answer)) + 1
        return f"If the question is about that line alone, write `answer_from: line {number}`."
    if hint := next(filter(None, (yaml_hint(answer, real) for real in (script.printed[0], *lines))), ""):
        return hint
    if script.result.raised and names_error(answer, script.result.raised):
        return "If the question is about the error, write `answer_from: error`."
    return f"Change the answer or the code. {_IN_WORDS}"

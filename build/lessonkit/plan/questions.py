"""Finds a step's questions, and what is to prove each answer."""

import re

from lessonkit.findings import Findings
from lessonkit.plan.model import AnswerSource, QuestionPlan, StepPlan
from lessonkit.spec.models import Question
from lessonkit.spec.suggest import suggest

_KEYS = ("answer", "options", "answer_from", "why", "hints", "lines")


def plan_questions(step: StepPlan, findings: Findings) -> list[QuestionPlan]:
    keys, program = step.keys, step.program
    predicts = keys.stage == "predict"
    can_run = bool(program and program.source and not program.unchecked)
    asks_by_default = predicts and can_run and not keys.questions and keys.answer_from in (None, "output")
    questions: list[Question] = []
    if not step.words_exercise and (asks_by_default or _is_asked(keys, findings, optional=True)):
        questions.append(keys)
    questions += [question for question in keys.questions if _is_asked(question, findings)]
    return [QuestionPlan(question, _source(question, can_run, predicts, findings)) for question in questions]


def _is_asked(question: Question, findings: Findings, *, optional: bool = False) -> bool:
    if question.ask and question.ask.strip():
        return True
    if key := next((key for key in _KEYS if getattr(question, key)), None):
        advice = "Write the question after `ask`."
        if key == "hints" and getattr(question, "tasks", None):
            advice = "Move the hints under their task, in line with its `do`."
        findings.error(question.at_key(key), f"`{key}` belongs to a question, and there is none", advice)
    elif question.ask is not None or not optional:
        findings.error(question.at_key("ask"), "this question is empty", "Write the question after `ask`.")
    return False


def _source(question: Question, can_run: bool, predicts: bool, findings: Findings) -> AnswerSource | None:
    stated = question.answer_from
    if stated is None and not (predicts and (can_run or question.answer)):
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
        return None
    if not can_run:
        advice = (
            "Give the step Python `code` that runs or, for an answer in words, write `answer_from: author`."
        )
        findings.failed("answer", at, "this step runs no code that could prove the answer", advice)
        return None
    if line:
        return AnswerSource("line", at, int(line[1]))
    return AnswerSource("error" if source == "error" else "output", at)

"""Reports the ways in which an author would hand students what is withheld."""

import re
from collections.abc import Mapping

from lessonkit.claims.judge import Judge
from lessonkit.markdown.parser import FACT
from lessonkit.plan.model import Plan, QuestionPlan, StepPlan
from lessonkit.programs.program import Program
from lessonkit.prove.answers import AnswerKey
from lessonkit.prove.withheld import Withheld, asks_for_output
from lessonkit.quoting import brief
from lessonkit.spec.models import Question
from lessonkit.spec.values import Text, prose_in

_ANNOUNCED = r"\banswer(?: is|:)"
_PRINTED = r"\b(?:prints|outputs|shows|displays|will print|output(?: is|:))"
_AFTER_THE_CODE = (
    *Question.model_fields,
    "questions",
    "match",
    "tasks",
    "notes",
    "support",
    "extend",
    "stuck",
)


def report_leaks(
    plan: Plan, withheld: Withheld, answers: Mapping[QuestionPlan, AnswerKey], judge: Judge
) -> None:
    _refuse_used_secrets(plan, withheld, judge)
    _refuse_secret_files(plan, withheld, judge)
    seen: dict[object, Program] = {}
    for step in plan.steps:
        for program in (*step.listed, *(task.solution for task in step.tasks if task.solution)):
            identity = _identity(program, judge)
            if program not in withheld.code:
                seen.setdefault(identity, program)
            elif identity in seen:
                message = f"students can read {withheld.code[program]} before they are asked"
                judge.findings.warn(
                    program.at, message, f"The same code is shown at line {seen[identity].at.line}."
                )
        for question in step.questions:
            key = answers[question]
            if len(key.answers) != 1 or not key.answers[0]:
                continue
            where = _in_words(question, key, step, withheld, judge)
            where = where or _from_code(question, key, step, seen, withheld, judge)
            at = question.keys.at_key("answer" if question.keys.answer else "ask")
            if where:
                message = f"students can read the answer `{brief(key.answers[0], 60)}` before they are asked"
                judge.findings.warn(at, message, where)
            if step.program in judge.sound and not key.source and asks_for_output(question.keys):
                advice = "Add `answer_from: output` or `line N` to prove it, or else `author`."
                judge.findings.warn(
                    at, "this asks what the code prints, but the answer is not proven", advice
                )


def _refuse_used_secrets(plan: Plan, withheld: Withheld, judge: Judge) -> None:
    handed_out = {program for program in plan.programs if program.role in ("step", "starter")}
    for name in (name for program in handed_out for name in program.uses if name in plan.ids):
        used = plan.ids[name]
        # Where students get the used code too, the error is reported at its own `uses`.
        leak = next((each for each in (used, *used.setup) if each in withheld.code), None)
        if leak and used not in handed_out:
            message = f"through `{name}`, students would get {withheld.code[leak]} (line {leak.at.line})"
            advice = "Move what they need into `snippets`, and use that in both places."
            judge.findings.error(name.at, message, advice)


def _refuse_secret_files(plan: Plan, withheld: Withheld, judge: Judge) -> None:
    commented = {program: "`# =>` results" for program in withheld.results if program.comments}
    secrets = [
        (program.file, what) for program, what in (commented | dict(withheld.code)).items() if program.file
    ]
    for name in plan.lesson.files:
        path = plan.path.parent / name
        if path in plan.data.values() and (held := [what for file, what in secrets if path.samefile(file)]):
            message = f"`{name}` holds {held[0]}, and students get all of `files`"
            judge.findings.error(name.at, message, "Remove it from this list.")


def _identity(program: Program, judge: Judge) -> object:
    """Includes the input, since with other input the same code answers another question."""
    printed = judge.sound[program].printed[0] if program in judge.sound else ""
    return program.bare, tuple(program.input), printed


def _words_before(question: QuestionPlan, step: StepPlan) -> list[Text]:
    ask = [question.keys.ask] if question.keys.ask else []
    return [step.keys.title, *prose_in(step.keys, skip=_AFTER_THE_CODE), *ask, *question.keys.hints]


def _in_words(
    question: QuestionPlan, key: AnswerKey, step: StepPlan, withheld: Withheld, judge: Judge
) -> str:
    prose = re.sub(r"(?ms)^ *(```|~~~).*?\1|[`*]", "", "\n".join(_words_before(question, step)))
    prose = FACT.sub(lambda found: judge.prose.facts.get(found[1]) or "", prose)
    answer, program = key.answers[0], step.program
    code = "" if program is None else program.bare if program in withheld.results else program.source
    said = f"{_ANNOUNCED}|{_PRINTED}" if key.source else _ANNOUNCED
    remarks = "\n".join(re.findall(r"#[^\n\"']*$", code, re.M))
    outright = rf"(?:{said})\s*[\"']?{re.escape(answer)}[\"']?(?:[.!]?$|[.!]\s)"
    if re.search(outright, f"{prose}\n{remarks}", re.I | re.M):
        return "This step says it outright. Move that to `why` or `notes`."
    # A short answer may well stand in the prose by chance, and so may one that is part of the code.
    telling = len(answer) >= 6 and answer not in code if key.source else len(answer.split()) >= 5
    wrong = [option for option in key.options if option != answer]
    if telling and _holds(prose, answer) and not any(_holds(prose, option) for option in wrong):
        return "It stands in this step's own words. Move that to `why` or `notes`."
    return ""


def _holds(prose: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", prose))


def _from_code(
    question: QuestionPlan,
    key: AnswerKey,
    step: StepPlan,
    seen: dict[object, Program],
    withheld: Withheld,
    judge: Judge,
) -> str:
    program, answer = step.program, key.answers[0]
    if program is None or program not in judge.sound:
        return ""
    if not key.source:
        shown = program not in withheld.results and judge.sound[program].printed[0] == answer
        if shown and question.keys.answer_from is None:
            return "The output is shown under the code. Add `answer_from: output`."
        return ""
    first = seen.get(_identity(program, judge))
    if first and first not in withheld.results:
        return f"The same code is shown with its output at line {first.at.line}."
    for text in _words_before(question, step):
        for name in FACT.findall(text):
            if name in program.claims.facts and judge.prose.facts[name] == answer:
                return f"It is the fact `{name}`, which line {text.at.line} shows."
    return ""

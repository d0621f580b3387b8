"""Warns of an answer that a student can read before its question."""

import ast
import re

from lessonkit.compose.context import Context
from lessonkit.compose.draft import Draft
from lessonkit.compose.flatten import flattened
from lessonkit.document import blocks as b
from lessonkit.document.inline import plain
from lessonkit.prove.judge import brief
from lessonkit.prove.script import Script
from lessonkit.prove.source import statements
from lessonkit.spec.models import Question, Step

_ANNOUNCED = r"\banswer(?: is|:)"
_PRINTED = r"\b(?:prints|outputs|shows|displays|will print|output(?: is|:))"
_THE_CODE = r"(?:this|(?:this|the) (?:code|program|script|loop))(?: above| below)?"
_ASKS_FOR_OUTPUT = re.compile(
    r"\bwhat(?:'s| does| do you think| will| is| gets) [^?.]{0,30}?"
    r"\b(?:print(?:ed)?|output|shown?|display(?:ed)?)"
    rf"(?: out| here| on the screen| (?:of|by|from) {_THE_CODE})?\?"
    rf"|\bpredict the output(?: of {_THE_CODE})?[.:]?$",
    re.I,
)
_SUPPOSES = re.compile(r"\b(if|when|after|now|then|change|suppose|instead|next|your?)\b", re.I)


def note_seen(script: Script, context: Context) -> None:
    context.code_seen.setdefault(script.bare, script)
    if not script.withheld:
        context.outputs_seen.setdefault(_identity(script), script)
    elif script.sound and (script.printed[0] or script.result.raised or script.result.figures):
        alike = context.asked_about.setdefault(_statements(script)[-1], [])
        if _identity(script) not in map(_identity, alike[-1:]):
            alike.append(script)


def repeats_a_question(script: Script, context: Context) -> bool:
    """Whether it runs an earlier program again, and so gives what students were asked to work out."""
    if not context.asked_about or not script.sound:
        return False
    own = set(_statements(script))
    return any(
        _gives_all_of(asked, script) and own.issuperset(_statements(asked))
        for statement in own
        for asked in context.asked_about.get(statement, ())
    )


def _statements(script: Script) -> list[str]:
    """Without comments or layout."""
    try:
        return [ast.dump(statement) for statement in statements(script.bare)] or [script.bare]
    except RecursionError:
        return [script.bare]


def _gives_all_of(asked: Script, script: Script) -> bool:
    error, again = (one.result.raised and one.result.raised.type for one in (asked, script))
    printed = not asked.printed[0] or f"\n{asked.printed[0]}\n" in f"\n{script.printed[0]}\n"
    return printed and error in (None, again) and set(asked.result.figures) <= set(script.result.figures)


def asks_for_output(question: Question) -> bool:
    """Going by its words, where it does not say what proves its answer."""
    ask = (question.ask or "").replace("`", "").strip()
    supposes = _SUPPOSES.search(re.sub(r"(?i)do you think", "", ask))
    return question.answer_from is None and bool(_ASKS_FOR_OUTPUT.search(ask)) and not supposes


def warn_if_seen(script: Script, context: Context) -> None:
    """For code that is an answer. With other input, the same code answers another task."""
    seen = context.code_seen.get(script.bare)
    if seen and _identity(seen) == _identity(script):
        message = f"students can read {script.secret} before they are asked"
        context.findings.warn(script.at, message, f"The same code is shown at line {seen.at.line}.")


def _identity(script: Script) -> object:
    return script.bare, tuple(script.input), tuple(script.printed)


def warn_of_leaks(
    step: Step,
    script: Script | None,
    before: list[b.Block],
    drafts: list[Draft],
    made: list[b.Block],
    context: Context,
) -> None:
    """`before` holds the step's blocks that come before its questions."""
    if not drafts:
        return
    prose = plain(flattened(block for block in b.walk(before) if not isinstance(block, b.Code | b.Output)))
    for draft, question in zip(drafts, made, strict=True):
        if not isinstance(question, b.Question) or len(draft.answers) != 1 or not draft.answers[0]:
            continue
        hints = [plain(block.text) for block in question.blocks if isinstance(block, b.Hint)]
        where = _in_words(draft, script, "\n".join([prose, plain(question.text), *hints]))
        if script and script.sound:
            where = where or _from_code(draft, script, context)
            _warn_if_unproven(draft, script, context)
        if where:
            wording = draft.wording or step
            at = wording.at_key("answer" if wording.answer else "ask")
            message = f"students can read the answer `{brief(draft.answers[0], 60)}` before they are asked"
            context.findings.warn(at, message, where)


def _in_words(draft: Draft, script: Script | None, prose: str) -> str:
    answer, code = draft.answers[0], script.shown if script else ""
    said = f"{_ANNOUNCED}|{_PRINTED}" if draft.about_output else _ANNOUNCED
    remarks = "\n".join(re.findall(r"#[^\n\"']*$", code, re.M))
    outright = rf"(?:{said})\s*[\"']?{re.escape(answer)}[\"']?(?:[.!]?$|[.!]\s)"
    if re.search(outright, f"{prose}\n{remarks}", re.I | re.M):
        return "This step says it outright. Move that to `why` or `notes`."
    # A short answer may well stand in the prose by chance, and so may one that is part of the code.
    telling = len(answer) >= 6 and answer not in code if draft.about_output else len(answer.split()) >= 5
    if telling and _holds(prose, answer) and not any(_holds(prose, wrong) for wrong in draft.wrong):
        return "It stands in this step's own words. Move that to `why` or `notes`."
    return ""


def _holds(prose: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", prose))


def _from_code(draft: Draft, script: Script, context: Context) -> str:
    answer = draft.answers[0]
    if not draft.about_output:
        shown = not script.withheld and script.printed[0] == answer
        if shown and draft.wording and draft.wording.answer_from is None:
            return "The output is shown under the code. Add `answer_from: output`."
        return ""
    if seen := context.outputs_seen.get(_identity(script)):
        return f"The same code is shown with its output at line {seen.at.line}."
    for name in script.facts:
        if name in context.prose.facts_used and context.lab.judge.facts.get(name) == answer:
            return f"It is the fact `{name}`, which line {context.prose.facts_used[name].line} shows."
    return ""


def _warn_if_unproven(draft: Draft, script: Script, context: Context) -> None:
    """Outside `predict`, a question on what is printed needs `answer_from` to be proven."""
    question = draft.wording
    if question and not draft.about_output and asks_for_output(question):
        advice = "Add `answer_from: output` or `line N` to prove it, or else `author`."
        message = "this asks what the code prints, but the answer is not proven"
        context.findings.warn(question.at_key("answer"), message, advice)

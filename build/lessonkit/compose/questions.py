"""Lowers `ask` and its keys: a choice, a typed prediction, or an answer in words."""

import math
import re

from lessonkit.compose.context import Context
from lessonkit.compose.draft import LETTERS, Draft
from lessonkit.compose.flatten import joined
from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, literal, plain
from lessonkit.portable.compare import tidy
from lessonkit.prove.answers import Proof, prove_answer, settled
from lessonkit.prove.judge import brief, differ
from lessonkit.prove.script import Script
from lessonkit.spec.models import Question
from lessonkit.spec.suggest import suggest
from lessonkit.spec.values import Text

_HANDWRITTEN_LINE = 55
_OPEN_LINES, _MOST_LINES = 3, 12


def draft_question(question: Question, proof: Proof | None, script: Script | None, context: Context) -> Draft:
    proof = settled(proof, question, script)
    label = "ask_outcome" if proof and proof.part == "error" else "ask_output"
    draft = Draft("words", label, about_output=proof is not None, wording=question)
    unfilled = len(context.private.unfilled)
    shown = [_option(option, proof, context) for option in question.options]
    options = [_as_text(option, proof, context) for option in question.options]
    answers = [_as_text(answer, proof, context) for answer in question.answer]
    usable = len(context.private.unfilled) == unfilled and _options_hold(question, options, answers, context)
    draft.answers = [tidy(answer) for answer in answers]
    if proof and script and not (answers or options) and not _asks_for_text(question, proof, script):
        # Whatever happens is the answer, and the step's output shows it.
        draft.label, draft.lines = "ask_outcome", _OPEN_LINES
        if script.sound and not (script.printed[0] or script.result.raised or script.result.figures):
            draft.answer = literal(context.labels["prints_nothing"])
        return draft
    if proof and script and usable:
        draft.answers = prove_answer(proof, answers, options, script, context.lab.judge)
    elif proof:
        context.findings.blocked("answer", proof.at)
    if options:
        _choose(draft, options, shown)
        if not question.answer and not proof and question.answer_from is None:
            advice = "Add `answer`. For a vote with no right answer, write `answer_from: author`."
            context.findings.error(question.at_key("options"), "these options have no `answer`", advice)
    elif proof:
        typed = "\n".join(draft.answers)
        draft.response, draft.key, draft.answer = "typed", (typed,), literal(typed, code=True)
        draft.lines = min(_MOST_LINES, typed.count("\n") + 1)
        draft.whole_output = proof.part == "output" and len(draft.answers) == 1
    else:
        _in_words(draft, question, context)
    return draft


def _asks_for_text(question: Question, proof: Proof, script: Script) -> bool:
    """For a question with no stated answer: whether the run gives the very text to write."""
    if proof.part != "output":
        return True
    definite = script.sound and script.printed[0] and not differ(script.printed) and not script.result.raised
    return bool(definite) and (question.ask is None or question.answer_from is not None)


def _as_text(text: Text, proof: Proof | None, context: Context) -> Text:
    """What an option or an answer says, to compare with others and with the output."""
    if proof is None:
        return Text.placed(tidy(plain(context.private.literal(text))), text.at)
    quoted = re.fullmatch(r"`([^`\n]+)`\s*", text)
    return Text.placed(tidy(quoted[1] if quoted else context.private.filled(text)), text.at)


def _option(option: Text, proof: Proof | None, context: Context) -> Inline:
    if proof:
        return literal(str(_as_text(option, proof, context)), code=True)
    if "\n" not in option.strip():
        return context.private.literal(option)
    # Lines are kept, as those of a program or its output must be.
    is_prose = "```" in option or "~~~" in option
    return (
        context.private.inline(option)
        if is_prose
        else literal(tidy(context.private.filled(option)), code=True)
    )


def _options_hold(question: Question, options: list[Text], answers: list[Text], context: Context) -> bool:
    findings, before = context.findings, len(context.findings.problems)
    if len(options) == 1 or len(options) > len(LETTERS):
        message = f"a question takes from 2 to {len(LETTERS)} options"
        findings.error(
            question.at_key("options"), message, "Put each on a line of its own that starts with `- `."
        )
    seen: set[str] = set()
    for option in options:
        if not option:
            findings.error(option.at, "this option is empty", "Give it words, such as `Nothing`.")
        elif option in seen:
            advice = (
                f"YAML drops the quotes round a value. To keep Python's, write '\"{brief(option, 40)}\"'."
            )
            findings.error(option.at, f"the option `{brief(option, 60)}` is there twice", advice)
        seen.add(option)
    for index, answer in enumerate(answers if options else ()):
        if answer not in seen:
            advice = (
                suggest(answer, options).strip() or "Write the right option's text, not its letter or number."
            )
            findings.error(answer.at, f"the answer `{brief(answer, 60)}` is not one of the options", advice)
        elif answer in answers[:index]:
            findings.error(answer.at, f"the answer `{brief(answer, 60)}` is there twice", "Remove one.")
    return len(findings.problems) == before


def _choose(draft: Draft, options: list[Text], shown: list[Inline]) -> None:
    draft.shows.append(b.Choices(tuple(map(b.Choice, LETTERS, shown))))
    draft.key = tuple(
        letter for letter, option in zip(LETTERS, options, strict=False) if option in draft.answers
    )
    draft.wrong = [option for option in options if option not in draft.answers]
    draft.response = "several" if len(draft.key) > 1 else "one" if draft.key else "words"


def _in_words(draft: Draft, question: Question, context: Context) -> None:
    prose = context.private
    if len(question.answer) == 1:
        draft.answer, more = prose.opening(question.answer[0])
        draft.evidence += more
    else:
        draft.answer = joined(map(prose.inline, question.answer), "\n")
    lines = [line for answer in draft.answers for line in answer.split("\n")]
    # Students write at greater length than a model answer does.
    needed = sum(math.ceil(1.3 * len(line) / _HANDWRITTEN_LINE) for line in lines)
    draft.lines = min(_MOST_LINES, needed) if needed else _OPEN_LINES

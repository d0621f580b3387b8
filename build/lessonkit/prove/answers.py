"""Proves a question's answer from its step's run."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lessonkit.claims.judge import Judge
from lessonkit.document.inline import plain
from lessonkit.exercises.contract import LETTERS
from lessonkit.plan.model import AnswerSource, QuestionPlan, StepPlan
from lessonkit.portable.compare import screen_lines, tidy
from lessonkit.programs.result import Result, differ, names_error
from lessonkit.quoting import brief, diff
from lessonkit.spec.models import Question
from lessonkit.spec.suggest import suggest
from lessonkit.spec.values import Text
from lessonkit.spec.yaml.hints import yaml_hint

_IN_WORDS = "For an answer in words, write `answer_from: author`."


@dataclass(frozen=True, slots=True)
class AnswerKey:
    source: AnswerSource | None
    """What proved it. None for the author's word."""
    options: Sequence[str] = ()
    answers: Sequence[str] = ()
    is_open: bool = False
    """Whatever happens is the answer, and the step's results show it."""


def prove_answer(question: QuestionPlan, step: StepPlan, judge: Judge) -> AnswerKey:
    keys, source = question.keys, question.source
    result = judge.sound.get(step.program) if step.program else None
    if source and keys.answer_from is None and not (keys.answer or keys.options):
        definite = result and result.printed[0] and not (differ(result.printed) or result.first.raised)
        if not definite or keys.ask is not None:
            return AnswerKey(source, is_open=True)
    elif source and keys.answer_from is None and result and result.first.raised and not result.printed[0]:
        source = replace(
            source, part="error"
        )  # Code that fails before it prints has only its error to predict.
    options = [_as_text(option, source, judge) for option in keys.options]
    answers = [_as_text(answer, source, judge) for answer in keys.answer]
    usable = not any(map(judge.prose.lacks_facts, [*keys.options, *keys.answer]))
    usable = usable and _options_hold(keys, options, answers, judge)
    true: Sequence[str] = answers
    if source and result and usable:
        true = _true_answers(source, answers, options, result, judge)
    elif source:
        judge.findings.blocked("answer", source.at)
    elif options and not answers and keys.answer_from is None:
        advice = "Add `answer`. For a vote with no right answer, write `answer_from: author`."
        judge.findings.error(keys.at_key("options"), "these options have no `answer`", advice)
    return AnswerKey(source, list(map(str, options)), list(map(str, true)))


def _as_text(text: Text, source: AnswerSource | None, judge: Judge) -> Text:
    """Gives what an option or an answer says, to compare with others and with the output."""
    if source is None:
        return Text.placed(tidy(plain(judge.prose.literal(text))), text.at)
    quoted = re.fullmatch(r"`([^`\n]+)`\s*", text)
    return Text.placed(tidy(quoted[1] if quoted else judge.prose.filled(text)), text.at)


def _options_hold(question: Question, options: list[Text], answers: list[Text], judge: Judge) -> bool:
    findings, before = judge.findings, len(judge.findings.problems)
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


def _true_answers(
    source: AnswerSource, answers: Sequence[Text], options: Sequence[Text], result: Result, judge: Judge
) -> list[str]:
    """Gives the stated answers if they hold, or else the run's."""
    findings = judge.findings
    at = answers[0].at if answers else source.at
    seen = [_real(source, result, run) for run in range(len(result.runs))]
    if differ([real or "" for real in seen]):
        judge.varies("answer", at, str(source), result, [real or "" for real in seen])
        return []
    if (real := seen[0]) is None:
        findings.failed("answer", source.at, *_nothing_there(source, result))
        return []
    if len(answers) > 1 and not options and source.part != "error":
        # With nothing to choose from, they are the lines to write: all of them, in order.
        answers = [Text.placed("\n".join(map(tidy, answers)), at)]
    is_true = _test(source, result, real, several=len(answers) > 1)
    true_options = [option for option in options if is_true(option)]
    stated = {tidy(answer) for answer in answers}
    if false := next((answer for answer in answers if not is_true(answer)), None):
        message = f"the answer is `{brief(false.strip(), 60)}`, but {source} is `{brief(real, 60)}`"
        findings.failed(
            "answer", false.at, message, f"{diff(false, real)}\n{_advice(source, result, false, judge)}"
        )
    elif options and not true_options:
        findings.failed(
            "answer", options[0].at, f"no option is {source}, `{brief(real, 60)}`", "Add it as one."
        )
    elif also := [o for o in true_options if tidy(o) not in (stated or {tidy(true_options[0])})]:
        message = f"the option `{brief(also[0].strip(), 60)}` is true as well"
        findings.failed("answer", also[0].at, message, "Change it, or add it to `answer`.")
    else:
        findings.proven("answer", at)
        return [tidy(answer) for answer in answers or true_options] or [real]
    return []


def _real(source: AnswerSource, result: Result, run: int) -> str | None:
    printed, raised = result.printed[run], result.runs[run].raised
    if source.part == "error":
        return raised.type if raised else None
    if source.part == "output":
        return printed or None
    lines = screen_lines(printed)
    return lines[source.line - 1] if source.line <= len(lines) else None


def _test(source: AnswerSource, result: Result, real: str, *, several: bool) -> Callable[[str], bool]:
    if source.part == "error":
        return lambda text: all(r.raised and names_error(text, r.raised) for r in result.runs)
    # Several answers are each a line of the output.
    true = set(real.split("\n")) if several else {real}
    return lambda text: tidy(text) in true


def _nothing_there(source: AnswerSource, result: Result) -> tuple[str, str]:
    if source.part == "error":
        return "the answer is to come from an error, but the code runs to its end", _IN_WORDS
    if count := len(screen_lines(result.printed[0])):
        return (
            f"there is no {source}",
            f"The last is line {count}. `line N` counts printed lines, not lines of code.",
        )
    if result.first.raised:
        return "the code fails before it prints anything", f"Write `answer_from: error`. {_IN_WORDS}"
    return "the answer is to come from the output, but the code prints nothing", _IN_WORDS


def _advice(source: AnswerSource, result: Result, answer: Text, judge: Judge) -> str:
    lines = screen_lines(result.printed[0])
    if source.part == "error":
        return f"The code ran in Python {judge.python}. Change the answer or the code. {_IN_WORDS}"
    if tidy(answer) in lines:
        number = lines.index(tidy(answer)) + 1
        return f"If the question is about that line alone, write `answer_from: line {number}`."
    if hint := next(filter(None, (yaml_hint(answer, real) for real in (result.printed[0], *lines))), ""):
        return hint
    if result.first.raised and names_error(answer, result.first.raised):
        return "If the question is about the error, write `answer_from: error`."
    return f"Change the answer or the code. {_IN_WORDS}"

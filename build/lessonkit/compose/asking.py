"""All that one step asks: its exercise and its questions, and where its output may show."""

from dataclasses import replace

from lessonkit.compose.context import Context
from lessonkit.compose.draft import Draft
from lessonkit.compose.exercises.table import exercise_of
from lessonkit.compose.leaks import asks_for_output
from lessonkit.compose.prose import Prose
from lessonkit.compose.questions import draft_question
from lessonkit.document import blocks as b
from lessonkit.prove.answers import proof_of
from lessonkit.prove.script import Script
from lessonkit.spec.models import Question, Step

_KEYS = ("answer", "options", "answer_from", "why", "hints", "lines")


class Asking:
    def __init__(self, step: Step, script: Script | None, context: Context) -> None:
        self._step, self._script, self._context = step, script, context
        self.exercise = exercise_of(step, script, context)
        predicts = step.stage == "predict"
        has_program = script is not None and bool(script.source) and not script.shown_only
        # Beside an exercise, an `ask` with no answer of its own is the exercise's wording.
        self._words_exercise = self.exercise and not (step.answer or step.options or step.answer_from)
        by_default = predicts and has_program and not step.questions and step.answer_from in (None, "output")
        own = [] if self._words_exercise else [step] if by_default else self._asked(step, optional=True)
        questions = [*own, *(asked for question in step.questions for asked in self._asked(question))]
        self._questions = [
            (asked, proof_of(asked, script, predicts, context.findings)) for asked in questions
        ]
        self.hides_results = predicts or any(
            proof or asks_for_output(asked) for asked, proof in self._questions
        )
        if script:
            script.withheld = self.hides_results or bool(self.exercise and self.exercise.hides_output)

    def _asked(self, question: Question, *, optional: bool = False) -> list[Question]:
        if question.ask and question.ask.strip():
            return [question]
        key = next((key for key in _KEYS if getattr(question, key)), "ask")
        if key != "ask" or question.ask is not None or not optional:
            message = (
                "this question is empty"
                if key == "ask"
                else f"`{key}` belongs to a question, and there is none"
            )
            advice = "Write the question after `ask`."
            if key == "hints" and getattr(question, "tasks", None):
                advice = "Move the hints under their task, in line with its `do`."
            self._context.findings.error(question.at_key(key), message, advice)
        return []

    def drafts(self) -> list[Draft]:
        drafts = [draft_question(*asked, self._script, self._context) for asked in self._questions]
        if self.exercise and (draft := self.exercise.draft()):
            draft.wording = self._step if self._words_exercise else None
            draft.about_output = self.exercise.hides_output
            # Predictions come first, unless they are about code that only the exercise shows.
            predictions = [i for i, other in enumerate(drafts, 1) if other.about_output]
            drafts.insert(0 if self.exercise.hides_code else max(predictions, default=0), draft)
        return drafts


def finished(drafts: list[Draft], withheld: list[b.Block], prose: Prose, context: Context) -> list[b.Block]:
    """The questions. What was `withheld` goes with the last that depends on it, so it spoils none."""
    questions = [draft.finish(prose, context) for draft in drafts]
    if not withheld:
        return [*questions]
    if not drafts:
        return [b.Answer((), blocks=tuple(withheld))]
    index = max((i for i, draft in enumerate(drafts) if draft.about_output), default=len(drafts) - 1)
    draft, (*blocks, last) = drafts[index], questions[index].blocks or (b.Answer(()),)
    blocks, answer = (blocks, last) if isinstance(last, b.Answer) else ([*blocks, last], b.Answer(()))
    own = len(draft.evidence)
    answer = replace(
        answer,
        text=() if draft.whole_output else answer.text,
        blocks=(*answer.blocks[:own], *withheld, *answer.blocks[own:]),
    )
    questions[index] = replace(questions[index], blocks=(*blocks, answer))
    return [*questions]

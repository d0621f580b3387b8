"""A question while it is being put together."""

from dataclasses import dataclass, field
from string import ascii_uppercase

from lessonkit.compose.context import Context
from lessonkit.compose.prose import Prose
from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, literal
from lessonkit.spec.models import Question

LETTERS = ascii_uppercase


@dataclass
class Draft:
    response: b.Response
    label: str = ""
    """The key of the words that ask it, where the author gives none."""
    shows: list[b.Block] = field(default_factory=list)
    lines: int = 0
    answer: Inline = ()
    key: tuple[str, ...] = ()
    evidence: list[b.Block] = field(default_factory=list)
    replaces: bool = False
    moments: tuple[b.TraceStep, ...] = ()
    about_output: bool = False
    """The step's output would give its answer away."""
    whole_output: bool = False
    """The step's output says all that `answer` does."""
    answers: list[str] = field(default_factory=list)
    """As plain text, as are the `wrong` options: to look for where students can read them."""
    wrong: list[str] = field(default_factory=list)
    wording: Question | None = None
    """The keys that give its `ask`, `why`, `hints` and `lines`."""

    def finish(self, prose: Prose, context: Context) -> b.Question:
        wording = self.wording
        text, more = (
            prose.opening(wording.ask)
            if wording and wording.ask
            else (literal(context.labels[self.label]), ())
        )
        hints = [b.Hint(prose.inline(hint)) for hint in (wording.hints if wording else ())]
        why = context.private.blocks(wording.why) if wording else ()
        lines = (wording and wording.lines) or self.lines
        answer = b.Answer(self.answer, self.key, (*self.evidence, *why), self.replaces, self.moments)
        blocks = [*more, *self.shows, *[b.Space(lines)] * bool(lines), *hints]
        if answer.text or answer.key or answer.blocks:
            blocks.append(answer)
        return b.Question(next(context.questions), text, self.response, tuple(blocks))

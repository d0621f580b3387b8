"""The order in which a section is shown: its content, each question, and then that question's answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lessonkit.document import blocks as b
from lessonkit.layout.arrange import EXHIBITS, Frame, arrange, is_strained, legibility
from lessonkit.layout.paginate import paginate
from lessonkit.layout.pieces import pieces_of
from lessonkit.layout.slides import Body, Listing, Options, Piece, Prompt, Verdict


class Scene(NamedTuple):
    """Slides that run on from one another."""

    bodies: list[Body]
    reveals: b.Answer | b.Solution | None = None
    asks: Sequence[b.Question | b.Task] = ()


def scenes(blocks: Sequence[b.Block], frame: Frame) -> Iterator[Scene]:
    context = pieces_of(blocks)
    seen = pieces_of(b.with_reveal(blocks, False))  # A later scene does not reveal it again.
    turns = list(_turns(blocks))
    if not turns:
        yield Scene(paginate(context, frame))
    for index, turn in enumerate(turns):
        asked = [piece for item in turn for piece in (_prompt(item), *pieces_of(item.blocks, item.number))]
        yield Scene(_ask(seen if index else context, asked, frame, first=index == 0), asks=turn)
        for item in turn:
            for block in item.blocks:
                if isinstance(block, b.Solution):
                    yield Scene(paginate(pieces_of(block.blocks), frame, _prompt(item)), block)
                elif isinstance(block, b.Answer):
                    yield Scene(_reveal(seen, asked, block, frame), block)
    for block in blocks:
        if isinstance(block, b.Answer):
            yield Scene(_reveal(seen, [], block, frame), block)


def _turns(blocks: Sequence[b.Block]) -> Iterator[Sequence[b.Question | b.Task]]:
    """Yields each question alone, and the tasks together, as a class does them at its own pace."""
    yield from ([block] for block in blocks if isinstance(block, b.Question))
    if tasks := [block for block in blocks if isinstance(block, b.Task)]:
        if any(isinstance(block, b.Code) for task in tasks for block in task.blocks):
            yield from ([task] for task in tasks)
        else:
            yield tasks


def _prompt(item: b.Question | b.Task) -> Prompt:
    return Prompt(item.number, item.text, "task" if isinstance(item, b.Task) else "question")


def _exhibit(context: Sequence[Piece]) -> int | None:
    """Finds the index of what a question is most likely about."""
    for kinds in (Listing, (b.Picture, b.Table, b.Columns)):
        for at in reversed(range(len(context))):
            if isinstance(context[at], kinds):
                return at
    return None


def _ask(context: list[Piece], asked: list[Piece], frame: Frame, *, first: bool) -> list[Body]:
    def before(pieces: list[Piece]) -> list[Body]:
        return paginate(pieces, frame) if first and pieces else []

    if body := arrange(context + asked, frame):
        return [body]
    at = _exhibit(context)
    if at is not None:
        if body := arrange(context[at:] + asked, frame):
            return [*before(context[:at]), body]
        if body := arrange([context[at], *asked], frame):
            return [*before(context), body]
    prompts = sum(isinstance(piece, Prompt) for piece in asked)
    if prompts > 1:
        return before(context) + paginate(asked, frame)
    if first and at is not None and isinstance(context[at], Listing):
        return before(context[:at]) + paginate(context[at:] + asked[1:], frame, asked[0])
    return before(context) + paginate(asked[1:], frame, asked[0])


def _reveal(context: list[Piece], asked: list[Piece], answer: b.Answer, frame: Frame) -> list[Body]:
    prompt = asked[:1]
    shown = [replace(piece, right=answer.key) if isinstance(piece, Options) else piece for piece in asked[1:]]
    evidence = pieces_of(answer.blocks)
    if answer.replaces:
        # The filled table or code takes the blank one's place, above the output that went with it.
        evidence[1:1] = [piece for piece in shown if isinstance(piece, b.Output)]
        shown = [piece for piece in shown if not isinstance(piece, Listing | b.Table | b.Output)]
    if answer.text:
        shown.append(Verdict(answer.text))
    count = next((at for at, piece in enumerate(evidence) if not isinstance(piece, EXHIBITS)), len(evidence))
    at = _exhibit(context)
    if at is not None and not any(isinstance(piece, Listing | b.Picture) for piece in evidence):
        # Keep the code in view if there is room, with its output under it or under the answer.
        under_code = arrange([context[at], *evidence[:count], *prompt, *shown, *evidence[count:]], frame)
        under_answer = arrange([context[at], *prompt, *shown, *evidence], frame) if count else under_code
        beside = under_code if under_code and len(under_code.regions) > 1 else None
        bodies = [body for body in (beside, under_answer) if body and not is_strained(body)]
        if bodies:
            return [max(bodies, key=legibility)]
    return paginate(shown + evidence, frame, prompt[0] if prompt else None)

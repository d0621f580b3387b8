"""Divides a slide into steps, so that each shows its pieces in the source's order."""

from dataclasses import dataclass, field

from lessonkit.importer.pieces import Listing, Piece
from lessonkit.importer.programs import is_fragment, may_show
from lessonkit.importer.questions import Ask
from lessonkit.importer.slides import Slide
from lessonkit.languages.python.session import is_session


@dataclass(eq=False)
class Draft:
    """A step, which shows its parts in the order of these fields."""

    text: list[Piece] = field(default_factory=list)
    program: Listing | None = None
    afterword: list[Piece] = field(default_factory=list)
    """Words that stay in sight of the program, under it or beside it."""
    asks: list[Ask] = field(default_factory=list)
    notes: list[Piece] = field(default_factory=list)


def draft_steps(slide: Slide, is_notebook: bool) -> list[Draft]:
    _place_programs(slide, is_notebook)
    drafts = [Draft()]
    prose: list[Piece] = []
    for piece in [*slide.visible, Piece("pause")]:
        draft = drafts[-1]
        if isinstance(piece, Listing) and piece.place == "step":
            _make_room(drafts, prose).program = piece
        elif isinstance(piece, Ask):
            before = draft.asks[-1] if draft.asks else Ask(is_task=piece.is_task)
            if not (draft.program or draft.asks) or before.solution or before.is_task != piece.is_task:
                draft = _make_room(drafts, prose)
            piece.wording[:0], prose[:] = prose, []
            draft.asks.append(piece)
        elif piece.kind == "pause":
            if draft.program and not draft.asks and (is_callout(prose) or _fits_beside(prose, draft.program)):
                draft.afterword, prose = prose, []
            _make_room(drafts, prose)
            drafts.append(Draft())
        else:
            prose.append(piece)
    drafts = [draft for draft in drafts if draft.text or draft.program or draft.asks] or drafts[:1]
    for note in (piece for piece in slide.pieces if piece.role):
        above = [
            draft
            for draft in drafts[1:]
            if (draft.text or [draft.program or draft.asks[0]])[0].line <= note.line
        ]
        (above or drafts[:1])[-1].notes.append(note)
    return drafts


def _place_programs(slide: Slide, is_notebook: bool) -> None:
    """Makes each program a step's code, unless it must be a fence, whose output is never filled in."""
    asks = [piece for piece in slide.pieces if isinstance(piece, Ask)]
    for given in (program for ask in asks for program in (ask.starter, ask.solution) if program):
        given.place = "task"
    # A step with a question withholds its results by itself.
    is_withheld = slide.stage == "predict" or any(not ask.is_task for ask in asks)
    is_beside_a_question = slide.stage != "modify" and slide.asks and not is_withheld
    for program in slide.programs:
        would_tell = is_beside_a_question and program.results == "unstated" and may_show(program.text)
        if would_tell and ((is_notebook and program.is_cell) or "input(" in program.text):
            program.results, would_tell = "hidden", False
        if is_fragment(program.text) or not (
            would_tell or program.needs_a_solution or is_session(program.text)
        ):
            program.place = "step"


def _make_room(drafts: list[Draft], prose: list[Piece]) -> Draft:
    """Gives the step whose text now ends with the prose, which is emptied."""
    if drafts[-1].program or drafts[-1].asks:
        drafts.append(Draft())
    drafts[-1].text += prose
    prose.clear()
    return drafts[-1]


def is_callout(prose: list[Piece]) -> bool:
    return len(prose) <= 1 and all(
        piece.is_words and len(piece.text) <= 200 and not piece.is_fragment for piece in prose
    )


def _fits_beside(prose: list[Piece], program: Listing) -> bool:
    lines = f"{program.text}\n{program.output or ''}".split("\n")
    is_small = max(map(len, lines)) <= 44 and len(lines) <= 10 and not program.error
    is_short = all(piece.is_words for piece in prose) and sum(len(piece.text) for piece in prose) <= 400
    return is_small and is_short and program.results != "hidden"

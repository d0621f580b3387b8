"""Finds a slide's questions and tasks, and hands each the hidden pieces that follow it."""

from dataclasses import dataclass, field, replace
from typing import TypeGuard

from lessonkit.importer.answers import Option, right_options, run_of_options
from lessonkit.importer.pieces import Listing, Piece
from lessonkit.importer.programs import ends_with_a_value
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import is_caption, is_question
from lessonkit.languages.python.session import is_session

_QUIZZES = ("predict", "check", "exit")


@dataclass(eq=False)
class Ask(Piece):
    """A question or a task. It stands in place of the pieces that it was made from."""

    wording: list[Piece] = field(default_factory=list)
    hints: list[Piece] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    said: list[Piece] = field(default_factory=list)
    is_task: bool = False
    starter: Listing | None = None
    solution: Listing | None = None
    target: str = ""
    """The output to aim for."""


def find_questions(slide: Slide) -> None:
    """Takes the slide in rounds: what students read, and then the answers to it."""
    rounds: list[list[Piece]] = [[]]
    for piece in slide.pieces:
        if not piece.role and any(each.role == "answer" for each in rounds[-1]):
            rounds.append([])
        if not (piece.role and piece.is_words and is_caption(piece.text)):
            rounds[-1].append(piece)
    slide.pieces = [piece for pieces in rounds for piece in _round(pieces, slide)]


def _round(pieces: list[Piece], slide: Slide) -> list[Piece]:
    said = [piece for piece in pieces if piece.role == "answer"]
    hidden = [piece for piece in pieces if piece.role]
    shown = _with_choices([piece for piece in pieces if not piece.role], slide, said)
    solution, key = next(filter(_is_program, said), None), _key_of(said)
    is_answered = bool(said) or any(_is_program(piece) and piece.results == "hidden" for piece in shown)
    is_set = slide.stage in ("modify", "make") and not is_answered
    is_solved = solution and not (slide.stage in _QUIZZES and slide.questions)
    if (is_set or is_solved) and shown and not any(isinstance(piece, Ask) for piece in shown):
        shown = _with_tasks(shown, solution)
    else:
        shown = _with_open_questions(shown, slide, is_answered, len(key))
    asks = [piece for piece in shown if isinstance(piece, Ask)]
    unmarked = [ask for ask in asks if not any(option.is_right for option in ask.options)] or asks[-1:]
    if asks:
        asks[-1].hints = [piece for piece in hidden if piece.role == "hint"]
    if asks and asks[-1].is_task:
        for piece in said:
            piece.role = "note"
        said = [solution] if solution else []
    elif len(unmarked) == len(key) > 0:
        for ask, answer in zip(unmarked, key, strict=True):
            ask.said = answer
    elif len(unmarked) == 1 and not (key and unmarked[0].options):
        unmarked[0].said = said
    else:
        said = []
    notes = [note for ask in asks for note in _take_notes(ask)]
    said = [piece for piece in said if piece not in notes]
    return shown + [piece for piece in hidden if piece not in said and not (asks and piece.role == "hint")]


def _take_notes(ask: Ask) -> list[Piece]:
    """Takes back a speaker's note that names the right option and says more, which is not for the class."""
    if not (ask.options and any(piece.is_spoken for piece in ask.said)):
        return []
    right, why = right_options(ask.options, ask.said)
    notes = [piece for piece in ask.said if piece.is_spoken and any(it.line == piece.line for it in why)]
    for index in right:
        ask.options[index].is_right = True
    for note in notes:
        note.role = "note"
        ask.said.remove(note)
    return notes


def _with_choices(shown: list[Piece], slide: Slide, said: list[Piece]) -> list[Piece]:
    done: list[Piece] = []
    while shown:
        options = run_of_options(shown)
        run, shown = shown[: len(options) or 1], shown[len(options) or 1 :]
        above = (piece for piece in reversed(done) if piece.is_words or isinstance(piece, Ask))
        asking = next(above, Piece("text", slide.title, run[0].line))
        is_sibling = run[0].marker and asking.marker and asking.depth >= run[0].depth
        if options and not (is_sibling or isinstance(asking, Ask)):
            is_last = not any(piece.is_words for piece in shown)
            is_named = right_options(options, said if is_last else [])[0]
            is_sure = is_named or (slide.stage in _QUIZZES and not _key_of(said)[1:])
            signs = [is_question(asking.text), is_sure, options[0].letter]
            if sum(map(bool, signs)) >= 2:
                done = [piece for piece in done if piece is not asking]
                run = [Ask(line=asking.line, wording=[asking], options=options)]
        done += run
    return done


def _with_open_questions(shown: list[Piece], slide: Slide, is_answered: bool, keyed: int) -> list[Piece]:
    """Makes the questions without options: all those of a quiz, and elsewhere the last, if it is answered."""
    texts = [piece for piece in shown if piece.is_words and piece.depth <= 1]
    items = [piece for piece in texts if piece.is_numbered or (is_answered and len(texts) == 1)]
    chosen = items if slide.stage in ("check", "exit") or len(items) == keyed > 1 else []
    if slide.stage in (*_QUIZZES, "investigate"):
        chosen = [piece for piece in texts if piece in chosen or is_question(piece.text)]
    lines = [piece for piece in texts if piece in chosen or not piece.depth][-1:]
    if chosen not in ([], lines) or any(isinstance(piece, Ask) for piece in shown):
        return [Ask(line=piece.line, wording=[piece]) if piece in chosen else piece for piece in shown]
    # The last paragraph with its list, or else the title, is asked under any program that follows it.
    wording = [Piece("text", slide.title, slide.opening.line)]
    if lines and (chosen or is_question(lines[0].text) or not is_question(slide.title)):
        wording = [piece for piece in shown[shown.index(lines[0]) :] if not isinstance(piece, Listing)]
    is_unshown = any(_is_program(piece) and piece.results != "shown" for piece in shown)
    is_open = is_unshown and wording == lines and is_question(lines[0].text)
    if chosen or is_open or (is_answered and slide.asks and shown):
        return [
            *(piece for piece in shown if piece not in wording),
            Ask(line=wording[0].line, wording=wording),
        ]
    return shown


def _with_tasks(shown: list[Piece], solution: Listing | None) -> list[Piece]:
    """Makes a task of all after the last program that words follow. A program that ends it is its starter."""
    last_words = max((index for index, piece in enumerate(shown) if piece.is_words), default=0)
    start = max(
        (i + 1 for i, piece in enumerate(shown[:last_words]) if isinstance(piece, Listing)), default=0
    )
    wording = [piece for piece in shown[start:] if piece.kind != "pause"]
    task = Ask(line=shown[start].line, wording=wording, solution=solution, is_task=True)
    if solution and wording and wording[-1].info == "output" and not ends_with_a_value(solution.text):
        task.target = wording.pop().text
    for piece in wording:
        piece.info = "text" if piece.info == "output" else piece.info  # It is no claim about a fence.
    if wording and _is_program(last := wording[-1]) and not (last.output or last.error):
        task.starter = last
        wording.pop()
    if wording and all(piece.is_numbered for piece in wording) and not (solution or task.starter):
        return [*shown[:start], *(Ask(line=piece.line, wording=[piece], is_task=True) for piece in wording)]
    return [*shown[:start], task]


def _is_program(piece: Piece) -> TypeGuard[Listing]:
    return isinstance(piece, Listing) and not is_session(piece.text)


def _key_of(said: list[Piece]) -> list[list[Piece]]:
    """Parts a numbered key into its answers. Gives none unless it opens with number 1."""
    key: list[list[Piece]] = []
    for piece in said if said and said[0].marker == "1." else ():
        if piece.marker == f"{len(key) + 1}." and piece.depth == said[0].depth:
            key.append([replace(piece, marker="", depth=0)])
        else:
            key[-1].append(piece)
    return key

"""A question's keys: its answer and reason, and what in the run proves the answer."""

import re
from dataclasses import replace

from lessonkit.importer.emit import Keys
from lessonkit.importer.listings import Listing
from lessonkit.importer.options import named_by, read_option
from lessonkit.importer.pieces import PARAGRAPH, Leftovers, Piece, literal, markdown_of, plain
from lessonkit.importer.questions import Ask
from lessonkit.importer.wording import (
    ANSWER_LABEL,
    HINT_LABEL,
    after,
    asks_for_result,
    is_bold,
    key_of,
    words_in,
)

_ONLY_A_BUTTON = words_in("click here to show me see reveal the a answer answers solution hint")


def question_keys(ask: Ask, listing: Listing | None, leftovers: Leftovers) -> Keys:
    """`answer_from` is always given."""
    options = [option.text for option in ask.options]
    said = [
        piece for piece in ask.said if not is_caption(piece) and key_of(piece.text) != key_of(ask.piece.text)
    ]
    chosen, why = _chosen(ask, said) if options else ([], said)
    answers = [options[index] for index in chosen]
    if not options:
        why = [_unlabelled(piece) for piece in why]
        if why and why[0].kind in ("text", "heading") and not why[0].marker:
            answers, why = [why[0].text], why[1:]
    source = _source(ask, answers, listing)
    if options and not answers and source == "author":
        advice = "Give it an `answer`. Until then it is a vote."
        leftovers.warn(ask.piece.line, "no right option was found for this question", advice)
    if source != "author":
        options, answers = list(map(plain, options)), list(map(plain, answers))
    elif options:
        options, answers = list(map(literal, options)), list(map(literal, answers))
    else:
        answers, why = ([_prose(answers[0])], why) if answers else ([markdown_of(why)], [])
    return {
        "ask": _prose(ask.piece.text),
        "options": options,
        "answer": answers if len(answers) > 1 else "".join(answers),
        "answer_from": source,
        "why": markdown_of(why),
        "hints": hint_texts(ask.hints),
    }


def is_caption(piece: Piece) -> bool:
    """A line such as `Answer:` or `Click to reveal`, whose job the keys do."""
    is_label = (
        piece.kind in ("text", "heading") and (label := ANSWER_LABEL.match(piece.text)) and not after(label)
    )
    return bool(is_label) or (piece.info == "summary" and words_in(piece.text) <= _ONLY_A_BUTTON)


def hint_texts(pieces: list[Piece]) -> list[str]:
    hints: list[list[Piece]] = []
    for piece in pieces:
        label = HINT_LABEL.match(piece.text) if piece.kind != "fence" else None
        if label or piece.marker or piece.info == "summary" or not hints:
            hints.append([])
        if (text := after(label) if label else piece.text) and not is_caption(piece):
            hints[-1].append(replace(piece, text=text, marker="", depth=0, quoted=False))
    return [markdown_of(hint) for hint in hints if hint]


def _prose(text: str) -> str:
    return markdown_of([Piece("text", text.strip()[2:-2] if is_bold(text) else text, 0)])


def _unlabelled(piece: Piece) -> Piece:
    if piece.kind not in ("text", "heading"):
        return piece
    label = ANSWER_LABEL.match(piece.text) or re.match(
        r"[*_]*(?:A\d*[*_]*:|→|[-=]>|[✅✓✔👉]\ufe0f?)", piece.text
    )
    if not label or not after(label):
        return replace(piece, quoted=False)
    return replace(piece, kind="text", text=after(label), marker="", depth=0, quoted=False)


def _chosen(ask: Ask, said: list[Piece]) -> tuple[list[int], list[Piece]]:
    """The right options, and the pieces that say more than which they are."""
    options = [option.text for option in ask.options]
    keys = [key_of(option) for option in options]
    marked = [index for index, option in enumerate(ask.options) if option.right]
    why = [Piece("text", f"{o.text}: {o.reason}", 0) for o in ask.options if o.reason]
    echoed: list[int] = []
    named: list[int] = []
    for piece in said:
        echo = read_option(piece)
        if piece.kind == "text" and key_of(echo.text) in keys and not ANSWER_LABEL.match(piece.text):
            (marked if echo.right else [] if echo.is_marked else echoed).append(keys.index(key_of(echo.text)))
            why += [Piece("text", f"{echo.text}: {echo.reason}", 0)] if echo.reason else []
            continue
        bare = _unlabelled(piece)
        # An explanation may well start with a wrong option, so only an announcement or a first line counts.
        if not named and (bare.text != piece.text or not (why or marked)) and piece.kind != "table":
            named, says_more = named_by(bare.text, options, ask.numbered)
            if named and not says_more:
                continue
        why.append(bare if why else replace(bare, joint=PARAGRAPH))
    return sorted(set(named or marked or (echoed if len(echoed) == 1 else []))), why


def _source(ask: Ask, answers: list[str], listing: Listing | None) -> str:
    """Ties an answer about a program's result to the run, whether or not it is right."""
    if listing is None or len(answers) != 1 or not asks_for_result(ask.piece.text):
        return "author"
    if re.fullmatch(r"\w+Error", plain(answers[0])):
        return "error"
    return "output" if len(answers[0].split()) < 4 else "author"

"""Reads a question's options, and its answer and reason from what the source says after it."""

import re
from dataclasses import dataclass, replace

from lessonkit.importer.pieces import Piece
from lessonkit.importer.prose import plain
from lessonkit.importer.wording import ANSWER_LABEL, LETTER, REPLY, TICK, after, unbolded, words_in

_BOX = re.compile(r"\\?\[([ xX])\\?\]\s+")
_MARK = re.compile(rf"\s*(?:(?P<tick>{TICK}|[(\[]correct[)\]]|←)|[❌✗✘✖]\ufe0f?|\((?:incorrect|wrong)\))\s*")
_LETTERS = re.compile(r"(?i)(?:options? )?\(?([a-h](?:(?:,? and |, ?)[a-h]\b)*)(?:$|[).:,;!]| [—–(-])")
_MERE_POINTERS = "option options and a b c d e f g h 1 2 3 4 5 6 7 8"
_THEN_A_REASON = r"(?:$|[.,:;!](?:\s|$)|\s+(?:[—–(]|-+\s+[^\W\d]|because\b|since\b))"


@dataclass
class Option:
    text: str
    letter: str
    is_numbered: bool
    is_right: bool
    reason: str
    """What followed its tick or cross, which gives the answer away."""


def read_option(piece: Piece) -> Option:
    box = _BOX.match(piece.text)
    text, reason = piece.text[box.end() if box else 0 :].replace("~~", ""), ""
    mark = next((found for found in _MARK.finditer(text) if text.count("`", 0, found.start()) % 2 == 0), None)
    if mark:
        text, reason = text[: mark.start()], text[mark.end() :]
        if not LETTER.sub("", text, count=1).strip("* ") or text.count("**") % 2:
            text, reason = f"{text} {reason}".strip().replace(" **", "**"), ""
    letter = LETTER.match(unbolded(text))
    words = after(letter) if letter else text
    is_bold = unbolded(text) != text or unbolded(words) != words
    is_right = box[1] != " " if box else bool(mark["tick"]) if mark else is_bold
    return Option(
        unbolded(words), letter["letter"].lower() if letter else "", piece.is_numbered, is_right, reason
    )


def run_of_options(pieces: list[Piece]) -> list[Option]:
    """Reads the opening lines that could be options: lettered in order, or the items of one list."""
    run: list[Option] = []
    for piece, letter in zip(pieces, "abcdefghi", strict=False):
        option, first = read_option(piece), pieces[0]
        is_item = piece.marker and (piece.depth, piece.is_numbered) == (first.depth, first.is_numbered)
        fits = option.letter == letter if (run or [option])[0].letter else is_item and "?" not in piece.text
        if piece.kind != "text" or not (fits and option.text):
            break
        run.append(option)
    if all(option.is_right for option in run) and not _BOX.match(pieces[0].text):
        run = [replace(option, is_right=False) for option in run]  # All are in bold.
    return run if 1 < len(run) == len({option.text for option in run}) < len("abcdefghi") else []


def right_options(options: list[Option], said: list[Piece]) -> tuple[list[int], list[Piece]]:
    """Gives the right options, and the pieces that say more than which they are."""
    texts = [plain(option.text) for option in options]
    echoes = {piece: read_option(piece) for piece in said if piece.kind == "text"}
    echoes = {piece: echo for piece, echo in echoes.items() if plain(echo.text) in texts}
    marked = [option for option in (*options, *echoes.values()) if option.is_right or option.reason]
    right = [texts.index(plain(option.text)) for option in marked if option.is_right]
    why = [unlabelled(piece) for piece in said if piece not in echoes or (len(echoes) == 1 and not right)]
    if why and why[0].is_words and (named := _named(plain(why[0].text), texts, options[0].is_numbered)):
        right = right or named
        if right == named and words_in(why[0].text) <= words_in(f"{_MERE_POINTERS} {texts[named[0]]}"):
            why.pop(0)
    reasons = [Piece("text", f"{each.text}: {each.reason.strip('—–-: ')}") for each in marked if each.reason]
    return sorted(set(right)), reasons + why


def _named(said: str, options: list[str], numbered: bool) -> list[int]:
    """Finds the options that an answer opens with, by text, letter or number, or the one that it holds."""
    if said in options:
        return [options.index(said)]
    letters = _LETTERS.match(said)
    rest = said[letters.end() :].strip() if letters else said
    opening = [i for i, text in enumerate(options) if re.match(re.escape(text) + _THEN_A_REASON, rest, re.I)]
    opening = sorted(opening, key=lambda index: len(options[index]))[-1:]
    if letters:
        chosen = [ord(letter) - ord("a") for letter in re.findall(r"\b[a-h]\b", letters[1].lower())]
        return chosen if max(chosen) < len(options) and opening in ([], chosen[:1]) else []
    if not opening and numbered and re.fullmatch(r"[1-9][.)]?", said) and int(said[0]) <= len(options):
        return [int(said[0]) - 1]
    held = [i for i, text in enumerate(options) if re.search(rf"(?<!\S){re.escape(text)}[.,!]?(?!\S)", said)]
    ends_with_it = len(held) == 1 and said.rstrip(".!").endswith(options[held[0]])
    return opening or (held if ends_with_it and not re.search(r"(?i)\bno|never|wrong|than|n't", said) else [])


def unlabelled(piece: Piece) -> Piece:
    label = (ANSWER_LABEL.match(piece.text) or REPLY.match(piece.text)) if piece.is_words else None
    return Piece("text", after(label), piece.line) if label and after(label) else piece

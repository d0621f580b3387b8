"""The options of a multiple-choice question, and which of them an answer names."""

import re
from dataclasses import dataclass

from lessonkit.importer.pieces import Piece
from lessonkit.importer.wording import CROSSES, LETTER, TICKS, after, is_bold, key_of

_BOX = re.compile(r"\\?[\[(]([ xX])\\?[\])]\s+|([☐☒])\s*")
_RIGHT = re.compile(rf"[{TICKS}]\ufe0f?|[(\[]correct[)\]]|(?:←|<-+|⬅\ufe0f?)(?: correct\b)?", re.I)
_WRONG = re.compile(rf"[{CROSSES}]\ufe0f?|[(\[](?:incorrect|wrong)[)\]]|~~", re.I)
_REASON = re.compile(r"\s+(?:[—–]|--?(?=\s+[^\W\d]{2})|(?=because\b))\s*")
_LETTERS = re.compile(
    r"(?:options? |choices? )?\(?([a-h]\)?(?:(?:,? and |, ?| & )\(?[a-h]\)?)*)(?=$|[\s.:,;!])", re.I
)


@dataclass
class Option:
    text: str
    letter: str
    has_box: bool
    right: bool
    is_marked: bool = False
    """With a tick or a cross."""
    reason: str = ""
    """What followed a marked option, which gives the answer away."""


def read_option(piece: Piece) -> Option:
    box = _BOX.match(piece.text)
    text, reason, verdict = _unmarked(piece.text[box.end() if box else 0 :])
    head, *tail = _REASON.split(text, maxsplit=1)
    if tail and not reason and _is_whole(head) and (verdict is not None or is_bold(head)):
        text, reason = head, tail[0]
    bold = is_bold(text)
    letter = LETTER.match(text := text.strip()[2:-2] if bold else text)
    if letter and is_bold(text := after(letter)):
        bold, text = True, text[2:-2]
    right = (box[1] or box[2]) in "xX☒" or bool(verdict) if box else bold if verdict is None else verdict
    return Option(
        text.strip(), letter["letter"] if letter else "", bool(box), right, verdict is not None, reason
    )


def _unmarked(text: str) -> tuple[str, str, bool | None]:
    """The text without its tick or cross, any reason that follows that mark, and whether it was a tick."""
    mark = _RIGHT.search(text) or _WRONG.search(text)
    if mark is None or text.count("`", 0, mark.start()) % 2:
        return text, "", None
    head, reason = text[: mark.start()], ""
    if mark[0] != "~~" and _is_whole(head) and LETTER.sub("", head, count=1).strip("*_ "):
        text, reason = head, text[mark.end() :].strip(" —–-:")
    text = _WRONG.sub("", _RIGHT.sub("", text)).strip()
    return re.sub(r"^(\*\*)\s+|\s+(\*\*)$", r"\1\2", text), reason, mark.re is _RIGHT


def _is_whole(text: str) -> bool:
    return text.count("**") % 2 == text.count("`") % 2 == 0


def named_by(answer: str, options: list[str], numbered: bool) -> tuple[list[int], bool]:
    """The options that an answer names, and whether it says more than that."""
    said, keys = key_of(answer), [key_of(option) for option in options]
    for form in str, str.casefold:
        if exact := [i for i, key in enumerate(keys) if form(key) in (form(said), form(said).rstrip(".!"))]:
            return exact[:1], False
    listed = re.split(r",? and |, ", said.rstrip("."))
    if len(listed) > 1 and all(part in keys for part in listed):
        return sorted({keys.index(part) for part in listed}), False
    by_text = _opening(said, keys)
    if letters := _LETTERS.match(said):
        chosen = sorted({ord(letter) - ord("a") for letter in re.findall(r"\b[a-h]\b", letters[1].lower())})
        rest = said[letters.end() :].lstrip(" .:,;!—–-(")
        then = _opening(rest, keys)
        # In "A list is ...", the A is no letter.
        is_word = (
            re.match(r"[Aa] [^\W\d]", said) and not then and not re.match("because|is (correct|right)", rest)
        )
        if chosen[-1] < len(keys) and not is_word and not (by_text and len(keys[by_text[0]]) > letters.end()):
            if then and then != chosen[:1]:
                return [], True
            return chosen, bool(rest.removeprefix(keys[chosen[0]]).strip(" .!)"))
    if not by_text and numbered and said.rstrip(".)") in [str(n + 1) for n in range(len(keys))]:
        return [int(said.rstrip(".)")) - 1], False
    return by_text, True


def _opening(said: str, keys: list[str]) -> list[int]:
    """The longest option that `said` starts with, if a reason or nothing follows it."""
    ends = r"(?:$|[.,:;!)](?:\s|$)|\s+(?:[—–(]|-+\s+[^\W\d]|because\b|since\b|as\b|is\b))"
    found = [i for i, key in enumerate(keys) if re.match(re.escape(key) + ends, said, re.I)]
    return sorted(found, key=lambda i: -len(keys[i]))[:1]

"""Finds the word that an author probably meant."""

from collections.abc import Iterable


def closest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # Only an error needs it, and every start would pay.

    by_folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold()[:200], by_folded, n=1, cutoff=0.7)
    return by_folded[near[0]] if near else None


def suggest(word: str, choices: Iterable[str]) -> str:
    """Words a sentence to add to a message, with its leading space, or nothing if no choice is close."""
    meant = closest(word, choices)
    return "" if meant is None else f" Did you mean `{meant}`?"

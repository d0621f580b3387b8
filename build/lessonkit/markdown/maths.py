"""Tells formulas from prices, and finds those that cannot be set."""

import re
from functools import lru_cache

from lessonkit.document.maths import as_mathml, draw


def is_prices(between_dollars: str) -> bool:
    """As in `$5 and 10$`: it opens with a sum of money, and goes on in words."""
    return bool(re.match(r"\d[\d.,]*[^\\^_={}]*\s[^\W\d]{2,}\s[^\\^_={}]*$", between_dollars[:500]))


@lru_cache(maxsize=4096)
def fault_in(tex: str) -> str:
    """What keeps the TeX from being set, if anything does."""
    try:
        draw(tex)
    except Exception:  # It has no error type of its own.
        return "Look for a missing brace, or a `^`, `_` or command with nothing after it."
    unknown = re.search(r">(\\[a-zA-Z]+)<", as_mathml(tex))
    return f"`{unknown[1]}` is not a known command." if unknown else ""

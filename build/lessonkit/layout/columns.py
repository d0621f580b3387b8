"""How many options or cards stand in a row. Slides, pages and Word all ask here."""

from lessonkit.document import blocks as b
from lessonkit.layout.geometry import MOST_ACROSS


def option_columns(count: int, widest: float, width: float) -> int:
    """Lets short options share a row of that width, as long as the widest need not wrap for it."""
    candidates = {1: [], 2: [2], 3: [3], 4: [4, 2]}.get(count, [3, 2])
    return next((across for across in candidates if across * widest <= width), 1)


def picture_columns(count: int) -> int:
    """Says how many options that are pictures share a row on a page."""
    return count if count <= 4 else 3 if count in (5, 6, 9) else 4


def card_columns(cards: b.Cards, *, on_slide: bool = False) -> list[int]:
    """Lists how many cards may stand in a row, best first. A slide has room for a longer flow."""
    count = len(cards.cards)
    if cards.flow and on_slide:
        return [count] if count <= MOST_ACROSS else [4, 3]
    if count <= (5 if cards.flow else 3):
        return [count]
    return [2] if count == 4 else [3, 2]

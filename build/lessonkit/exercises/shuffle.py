"""A shuffle that depends on the content alone, so it is the same in every build and version of Python."""

import hashlib
from collections.abc import Callable, Sequence
from itertools import count


def shuffled(items: Sequence[str], gives_away: Callable[[list[int]], bool]) -> list[int]:
    """The items' indexes in a new order. There must be an order that `gives_away` lets pass."""
    seed = hashlib.sha256("\0".join(items).encode(errors="replace")).hexdigest()

    def attempt(salt: int) -> list[int]:
        return sorted(range(len(items)), key=lambda i: hashlib.sha256(f"{seed} {salt} {i}".encode()).digest())

    return next(order for order in map(attempt, count()) if not gives_away(order))

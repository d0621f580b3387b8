"""Reads a `>>>` session."""

import re
import textwrap
from typing import NamedTuple

_EXCHANGE = re.compile(r"^>>>(.*(?:\n\.\.\.(?: .*)?$)*)((?:\n(?!>>>).*)*)", re.M)


class Exchange(NamedTuple):
    line: int
    typed: str
    """The statement, with its prompts."""
    statement: str
    reply: str


def is_session(text: str) -> bool:
    return text.lstrip().startswith(">>>")


def exchanges_in(session: str) -> list[Exchange]:
    session = textwrap.dedent(session)
    return [
        Exchange(
            line=session.count("\n", 0, found.start()) + 1,
            typed=f">>>{found[1]}",
            statement=re.sub(r"(?m)^(\.\.\.)? ?", "", found[1]).rstrip(),
            reply=re.sub(r"(?m)^<BLANKLINE>\s*?$", "", found[2]).strip("\n"),
        )
        for found in _EXCHANGE.finditer(session)
    ]

"""The flat form in which the importer holds Markdown, and the way back."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal
from urllib.parse import quote

from markdown_it.token import Token

from lessonkit.markdown.parser import parser
from lessonkit.problems import Position, Problem

Role = Literal["", "answer", "hint", "note"]
PARAGRAPH, HARD_BREAK, SOFT_BREAK = "\n\n", "\\\n", "\n"

CODE_SPAN = r"(?<![`\\])(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)"
_BRACES = re.compile(rf"{CODE_SPAN}|(?P<braces>\{{\{{[^{{}}`]*\}}\}})", re.S)
_OPENS_BLOCK = re.compile(r"^(?=~~~|```+[^`\n]*$|(?=.*\|)[-:|][-:| ]*+\\?$)", re.M)
"""A line of prose that would be read as a fence, or as the rule under a table's head."""


@dataclass(eq=False)
class Piece:
    """A line of prose, or one whole block of another kind."""

    kind: Literal["text", "heading", "table", "fence", "image", "badge", "break", "directive"]
    text: str
    """Markdown with no HTML. For a fence its content, and for an image its description."""
    line: int
    info: str = ""
    """A fence's language, an image's address or a directive's name."""
    level: int = 0
    """Of a heading."""
    depth: int = 0
    """The number of lists that it is inside."""
    marker: str = ""
    """`-` or `3.` if it opens a list item."""
    quoted: bool = False
    joint: str = PARAGRAPH
    """What stood between it and the piece before."""
    role: Role = ""
    """Empty for what students may read straight away."""
    column: int = 0
    revealed: bool = False
    """It stood on a later slide that gives the answers."""


@dataclass
class Leftovers:
    """What the author should look at after the import."""

    file: str
    problems: list[Problem] = field(default_factory=list)
    words: dict[str, int] = field(default_factory=dict)
    """Words that no key suits, with their line. They are kept as comments."""

    def warn(self, line: int, message: str, detail: str = "") -> None:
        self.problems.append(Problem(Position(self.file, line), message, detail, "warning"))

    def keep(self, line: int, what: str, words: str) -> None:
        if (entry := f"{what}: {words}") not in self.words:
            self.words[entry] = line
            self.warn(
                line, f"a lesson has no place for this {what}", "It is a comment at the end of the file."
            )


@lru_cache(maxsize=4096)
def plain(markdown: str) -> str:
    """The words as a reader sees them."""
    return "".join(
        " " if token.type.endswith("break") else token.content for token in _spans(markdown)
    ).strip()


def literal(markdown: str) -> str:
    """For titles and options, where code spans are the only markup."""
    parts: list[str] = []
    address = ""
    for token in _spans(markdown):
        if token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close":
            parts.append("" if parts[-1:] == [address] else f" ({address})")
        else:
            pad = " " if "`" in token.content else ""
            code = f"{token.markup}{pad}{token.content}{pad}{token.markup}"
            parts.append(
                code if token.type == "code_inline" else " " if "break" in token.type else token.content
            )
    return without_facts("".join(parts).strip())


def _spans(markdown: str) -> list[Token]:
    return parser(False).parseInline(without_facts(markdown))[0].children or []


def without_facts(markdown: str) -> str:
    """`{{ x }}` would name a fact, except in a code span."""
    if "{{" not in markdown:
        return markdown
    return _BRACES.sub(lambda found: f"`{found[0]}`" if found["braces"] else found[0], markdown)


def fenced(content: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", content))])
    return f"{fence}{language}\n{content.rstrip()}\n{fence}"


def markdown_of(pieces: Iterable[Piece]) -> str:
    """Any choice of pieces as Markdown. Lists close up round the items that were left out."""
    written: list[str] = []
    indents: list[int] = []
    before: Piece | None = None
    for piece in pieces:
        in_list = bool(indents)
        del indents[piece.depth - bool(piece.marker) :]
        outer = " " * sum(indents)
        indents += [len(piece.marker) + 1] if piece.marker else []
        bar = "> " if piece.quoted else ""
        first, *rest = _block(piece).split("\n")
        if before is not None:
            same_quote = before.quoted == piece.quoted
            if piece.marker and in_list and same_quote:
                written.append("\n")
            elif before.kind == piece.kind == "text" and same_quote and piece.joint != PARAGRAPH:
                written.append(piece.joint)
            else:
                written.append("\n>\n" if before.quoted and piece.quoted else PARAGRAPH)
        lines = [f"{outer}{piece.marker} {first}" if piece.marker else outer + first]
        lines += [" " * sum(indents) + line for line in rest]
        written.append("\n".join((bar + line).rstrip() for line in lines))
        before = piece
    return "".join(written)


def _block(piece: Piece) -> str:
    if piece.kind == "fence":
        return fenced(piece.text, piece.info)
    if piece.kind == "image":
        return f"![{piece.text}]({quote(piece.info)})"
    if piece.kind == "heading":
        return without_facts(f"**{piece.text.replace('**', '')}**")
    return without_facts(piece.text if piece.kind == "table" else _OPENS_BLOCK.sub(r"\\", piece.text))

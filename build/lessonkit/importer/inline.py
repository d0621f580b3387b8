"""A paragraph's tokens become lines of Markdown with no HTML, and the things that stood among them."""

import re
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import unquote

from markdown_it.token import Token

from lessonkit.importer.pieces import HARD_BREAK, SOFT_BREAK, Piece, Role
from lessonkit.importer.tags import BOXES, MARKS, Tag, read_tag
from lessonkit.importer.wording import role_of_name
from lessonkit.markdown.parser import WEB_ADDRESS

_BADGE = re.compile(r"badge|pill|chip|\btag\b|\blabel\b|stage|phase|primm|timer?\b", re.I)
_DUNDER = re.compile("|".join(["main|name|len|add|iter|next|file", *(n.strip("_") for n in dir(object))]))


class Inline:
    """Hands `emit` each line, image and badge, and `structure` each comment and box tag, in their order."""

    def __init__(
        self, line: int, emit: Callable[[Piece], None], structure: Callable[[str, int], None]
    ) -> None:
        self._emit, self._structure = emit, structure
        self._piece = Piece("text", "", line)
        self._row = line
        self._marks: list[str] = []
        """The emphasis that is open, which a line must close and the next one open again."""
        self._spans: list[bool] = []
        self._link_ends: list[str] = []
        self._aside: list[Piece] = []

    def read(self, tokens: list[Token]) -> None:
        for index, token in enumerate(tokens):
            # lessonkit leaves `__` as typed, which is right for Python's own names alone.
            if token.markup == "__" and not _DUNDER.fullmatch(tokens[index + token.nesting].content):
                token.markup = "**"
            self._token(token)
        self._cut()

    def _token(self, token: Token) -> None:
        match token.type:
            case "softbreak" | "hardbreak":
                self._row += 1
                if token.type == "softbreak" and (self._marks or self._link_ends):
                    self._write(" ")
                else:
                    self._cut(HARD_BREAK if token.type == "hardbreak" else SOFT_BREAK)
            case "text_special":
                is_markup = token.content in "*_`[]#>-+.)$|~" and "`" not in self._marks
                self._write("\\" * is_markup + token.content)
            case "code_inline":
                pad = " " if "`" in (token.content[:1], token.content[-1:]) else ""
                self._write(f"{token.markup}{pad}{token.content}{pad}{token.markup}")
            case "link_open" | "link_close":
                self._link(
                    str(token.attrs.get("href", "")), str(token.attrs.get("title", "")), token.nesting < 0
                )
            case "image":
                words = " ".join(filter(None, [token.content, str(token.attrs.get("title", ""))]))
                self._image(words, str(token.attrs["src"]))
            case "html_inline":
                self._html(token.content)
                self._row += token.content.count("\n")
            case _ if token.nesting:
                self._mark(token.markup, closes=token.nesting < 0)
            case _:
                self._write(token.content)

    def _html(self, source: str) -> None:
        tag = read_tag(source)
        if source.startswith("<!--"):
            self._aside.append(Piece("directive", source, self._row))
        elif tag.name in BOXES:
            self._cut()
            self._structure(source, self._row)
        elif tag.name == "br":
            self._cut(HARD_BREAK)
        elif tag.name == "img":
            self._image(tag.attributes.get("alt", ""), tag.attributes.get("src", ""))
        elif tag.name == "span":
            self._span(tag)
        elif tag.name == "a" and (self._link_ends if tag.closes else "href" in tag.attributes):
            self._link(tag.attributes.get("href", ""), "", tag.closes)
        elif tag.name in ("iframe", "video", "audio", "source"):
            self._write(f"<{address}>" if (address := tag.attributes.get("src")) else "")
        elif tag.name == "input" and tag.attributes.get("type") in ("checkbox", "radio"):
            self._write("[x]" if "checked" in tag.attributes else "[ ]")
        elif tag.name in ("sub", "sup") and not tag.closes:
            self._write("^" if tag.name == "sup" else "\\_")
        elif tag.name in MARKS and (tag.name != "input" or tag.attributes):
            self._mark(MARKS[tag.name], closes=tag.closes)
        elif not (tag.name == "a" and (tag.closes or tag.attributes)):
            self._write(source)

    def _span(self, tag: Tag) -> None:
        if tag.closes:
            if self._spans and self._spans.pop():
                self._cut(SOFT_BREAK)
            return
        names = tag.attributes.get("class", "")
        role, badge = hidden_as(tag), bool(_BADGE.search(names))
        if "correct" in names.split():
            self._write("✓ ")
            role = ""
        self._spans.append(bool(role or badge))
        if role or badge:
            self._cut(SOFT_BREAK)
            self._piece = replace(self._piece, kind="badge" if badge else "text", role=role)

    def _mark(self, mark: str, *, closes: bool) -> None:
        if closes and mark in self._marks:
            self._marks.remove(mark)
            words = self._piece.text.rstrip()
            empty = words.endswith(mark) and not words.removesuffix(mark).strip()
            self._piece.text = "" if empty else words + mark + self._piece.text[len(words) :]
        elif mark and not closes:
            self._marks.append(mark)
            self._write(mark)

    def _link(self, address: str, title: str, closes: bool) -> None:
        if closes:
            self._write(self._link_ends.pop() if self._link_ends else "")
            return
        title = f" ({title})" if title else ""
        if WEB_ADDRESS.fullmatch(address):
            self._write("[")
            self._link_ends.append(f"]({address}){title}")
        else:
            self._link_ends.append(title if address[:1] in "#" else f" (`{unquote(address)}`){title}")

    def _image(self, words: str, address: str) -> None:
        self._aside.append(Piece("image", words, self._row, address, role=self._piece.role))

    def _write(self, text: str) -> None:
        self._piece.text += text

    def _cut(self, joint: str = SOFT_BREAK) -> None:
        piece, opening = self._piece, "".join(self._marks)
        if piece.text.strip() not in ("", opening):
            piece.text = piece.text.strip() + "".join(reversed(self._marks))
            self._emit(piece)
            joint = piece.joint if piece.kind == "badge" else joint
        elif piece.joint != SOFT_BREAK:
            joint = piece.joint
        for other in self._aside:
            if other.kind == "image":
                self._emit(other)
            else:
                self._structure(other.text, other.line)
        self._aside = []
        self._piece = Piece("text", opening, self._row, joint=joint)


def hidden_as(tag: Tag) -> Role:
    """The role of a tag's content."""
    role: Role = role_of_name(tag.attributes.get("class", ""))
    unseen = "hidden" in tag.attributes or re.search(r"display: *none", tag.attributes.get("style", ""))
    return role or ("answer" if unseen or tag.name == "details" else "")

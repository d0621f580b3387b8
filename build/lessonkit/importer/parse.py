"""Markdown becomes one flat list of pieces."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from lessonkit.importer.directives import front_matter, read_comment
from lessonkit.importer.inline import Inline, hidden_as
from lessonkit.importer.pieces import Piece, Role
from lessonkit.importer.tags import read_tag, split_block
from lessonkit.importer.wording import role_of_name
from lessonkit.problems import LessonError, Position, Problem

_COLUMNS = re.compile(r"col(?:umn)?s|col(?:umn)?-?\d|(?:two|three)-?col|grid|flex|\brow\b", re.I)
_FENCED_DIV = re.compile(r":{3,}[\s{.]*(?P<name>[\w-]*)[\s}:]*")
_ALERT = re.compile(r"\[!(?P<kind>\w+)\][-+]? *(?P<title>[^*]*)")


def _parser() -> MarkdownIt:
    # Without `text_join`, escapes and entities keep the form in which they were typed.
    return MarkdownIt("js-default", {"html": True}).disable("text_join")


_WHOLE = _parser().use(front_matter_plugin).use(admon_plugin)
_INSIDE_HTML = _parser().disable("html_block")
_NOTE = _parser().disable(["html_block", "html_inline", "code", "lheading"])


@dataclass
class _Box:
    name: str
    role: Role
    has_columns: bool = False
    column: int = 0


def parse(source: str, file: str) -> list[Piece]:
    reader = _Reader()
    blank = len(source) - len(source.lstrip("\n"))
    tokens = _WHOLE.parse(source[blank:])
    if tokens and tokens[0].type == "front_matter":
        if (settings := front_matter(tokens[0].content)) is None:
            blank, tokens = -1, _WHOLE.parse("\n" + source)
        reader.pieces += settings or []
    if tokens and _is_open_fence(last := tokens[-1]) and last.map:
        at = Position(file, 1 + blank + last.map[0])
        detail = f"End it with a line of {last.markup}. If it is an ending itself, mend the fence above it."
        raise LessonError(Problem(at, "this fence is never closed", detail))
    reader.read(tokens, 1 + blank)
    return reader.pieces


def _is_open_fence(token: Token) -> bool:
    """It has taken in the rest of the file, answers and all."""
    start, stop = token.map or (0, 0)
    return token.type == "fence" and stop - start == token.content.count("\n") + 1


class _Reader:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._boxes: list[_Box] = []
        self._columns = self._depth = self._quotes = 0
        self._marker = ""

    def read(self, tokens: list[Token], first_line: int) -> None:
        for index, token in enumerate(tokens):
            line = first_line + (token.map[0] if token.map else 0)
            match token.type:
                case "list_item_open":
                    self._marker = f"{token.info}." if token.info else "-"
                case "bullet_list_open" | "bullet_list_close" | "ordered_list_open" | "ordered_list_close":
                    self._depth, self._marker = self._depth + token.nesting, ""
                case "blockquote_open" | "blockquote_close":
                    self._quotes += token.nesting
                case "admonition_open":
                    self._admonition(token, line)
                case "admonition_close":
                    self._close("admonition")
                case "hr" if token.level == 0:
                    self._boxes = [box for box in self._boxes if box.name == "details"]
                    self._add(Piece("break", "", line))
                case "fence" | "code_block":
                    language = re.match(r"[\s{.]*([\w+#-]*)", token.info.lower())
                    self._add(Piece("fence", token.content, line, language[1] if language else ""))
                case "paragraph_open":
                    Inline(line, self._add, self._structure).read(tokens[index + 1].children or [])
                case "heading_open":
                    words, others = self._one_line(tokens[index + 1], line)
                    for piece in [Piece("heading", words, line, level=int(token.tag[1])), *others]:
                        self._add(piece)
                case "table_open":
                    inside = (tokens[i] for i in range(index, len(tokens)))
                    self._table(list(takewhile(lambda inner: inner.type != "table_close", inside)), line)
                case "html_block":
                    for row, is_structure, text in split_block(token.content):
                        if is_structure:
                            self._structure(text, line + row)
                        elif text.strip():
                            self.read(_INSIDE_HTML.parse(text), line + row)

    def _one_line(self, inline: Token, line: int) -> tuple[str, list[Piece]]:
        """The words of a heading or a cell, and the pieces that cannot stay in it."""
        found: list[Piece] = []

        def comment(source: str, row: int) -> None:
            settings, note = read_comment(source, row) if source.startswith("<!--") else ([], "")
            found.extend([*settings, Piece("text", note, row, role="note")] if note else settings)

        Inline(line, found.append, comment).read(inline.children or [])
        words = [piece for piece in found if piece.kind == "text" and not piece.role]
        return " ".join(piece.text for piece in words), [piece for piece in found if piece not in words]

    def _table(self, tokens: list[Token], line: int) -> None:
        rows: list[list[str]] = []
        others: list[Piece] = []
        for token in tokens:
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "inline":
                words, more = self._one_line(token, line)
                rows[-1].append(words.replace("|", "\\|"))
                others += more
        rows.insert(1, ["---"] * len(rows[0]))
        for piece in [Piece("table", "\n".join(f"| {' | '.join(row)} |" for row in rows), line), *others]:
            self._add(piece)

    def _structure(self, source: str, line: int) -> None:
        if source.startswith("<!--"):
            settings, note = read_comment(source, line)
            self.pieces += settings
            self._note(note, line)
        elif not re.match("<(?:style|script)", source, re.I):
            tag = read_tag(source)
            looks = f"{tag.attributes.get('class', '')} {tag.attributes.get('style', '')}"
            if tag.closes:
                self._close(tag.name)
            else:
                self._open(_Box(tag.name, hidden_as(tag), bool(_COLUMNS.search(looks))))

    def _admonition(self, token: Token, line: int) -> None:
        """MkDocs' `!!! note "Title"`. With `???` it is folded away, as `<details>` is."""
        named = role_of_name(f"{token.meta['tag']} {token.content}")
        self._open(_Box("admonition", role := named or ("answer" if token.markup == "???" else "")))
        if token.content:
            self._add(Piece("text", f"**{token.content}**", line, "summary" if role else ""))

    def _note(self, note: str, line: int) -> None:
        reader = _Reader()
        reader.read(_NOTE.parse(note), line)
        self.pieces += [replace(piece, role="note") for piece in reader.pieces if piece.kind != "break"]

    def _open(self, box: _Box) -> None:
        if outer := self._boxes[-1] if self._boxes else None:
            box.role = outer.role or box.role
            box.column = outer.column
            if outer.has_columns and not outer.column:
                self._columns += 1
                box.column = self._columns
        self._boxes.append(box)

    def _close(self, name: str) -> None:
        if any(box.name == name for box in self._boxes):
            while self._boxes.pop().name != name:
                pass

    def _add(self, piece: Piece) -> None:
        box = self._boxes[-1] if self._boxes else _Box("", "")
        if piece.kind == "text" and (div := _FENCED_DIV.fullmatch(piece.text)):
            name = div["name"]
            return (
                self._open(_Box(":::", role_of_name(name), name == "columns")) if name else self._close(":::")
            )
        if piece.kind == "text" and self._quotes and (alert := _ALERT.fullmatch(piece.text)):
            piece.text = f"**{alert['title'] or alert['kind'].capitalize()}**"
        if box.name == "summary" and piece.kind == "text" and len(self._boxes) > 1:
            details = self._boxes[-2]
            if role_of_name(piece.text) == "hint" and not any(outer.role for outer in self._boxes[:-2]):
                box.role = details.role = "hint"
            piece.info = "summary"
        piece.role = piece.role or box.role
        piece.column, piece.depth, piece.quoted = box.column, self._depth, bool(self._quotes)
        if piece.kind in ("text", "fence", "table"):
            piece.marker, self._marker = self._marker, ""
        return self.pieces.append(piece)

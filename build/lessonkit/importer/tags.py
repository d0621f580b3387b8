"""HTML in Markdown. Known tags become Markdown or structure; anything else in angle brackets is text."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser

from lessonkit.importer.pieces import CODE_SPAN, fenced

BOXES = ("div", "section", "aside", "details", "summary", "center", "figure", "article", "header", "footer")
MARKS = {
    **dict.fromkeys(("b", "strong", "mark"), "**"),
    **dict.fromkeys(("i", "em"), "*"),
    **dict.fromkeys(("s", "del", "strike"), "~~"),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), "`"),
    **dict.fromkeys(("u", "small", "big", "font", "abbr", "label", "sub", "sup", "p", "input"), ""),
}

_ATTRIBUTES = r"""(?:\s(?:[^<>"']|"[^"<]*"|'[^'<]*')*)?/?>"""
_FENCE = r"^[ \t]*(?P<fence>```+|~~~+)[^\n`]*\n.*?(?:^[ \t]*(?P=fence)|\Z)"
_STRUCTURE = re.compile(
    rf"{_FENCE}|{CODE_SPAN}|(?P<whole><!--.*?(?:-->|\Z)|<(?P<raw>style|script)\b.*?(?:</(?P=raw)>|\Z)"
    rf"|</?(?:{'|'.join(BOXES)}){_ATTRIBUTES})|<pre{_ATTRIBUTES}(?P<pre>.*?)</pre>",
    re.S | re.M | re.I,
)
_LAYOUT = re.compile(
    rf"{_FENCE}|{CODE_SPAN}|^[ \t]+"
    rf"|<(?P<end>/?)(?P<name>h[1-6]|p|[uo]l|li|figcaption|blockquote|hr){_ATTRIBUTES}\s*"
    rf"|<table{_ATTRIBUTES}(?P<table>.*?)(?:</table>|\Z)",
    re.S | re.M | re.I,
)


@dataclass
class Tag:
    name: str
    closes: bool
    attributes: dict[str, str]


class _OneTag(HTMLParser):
    tag = Tag("", False, {})

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tag = Tag(tag, False, {name: value or "" for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        self.tag = self.tag if self.tag.name else Tag(tag, True, {})


def read_tag(source: str) -> Tag:
    parser = _OneTag()
    if not source.startswith("<!"):
        parser.feed(source)
    return parser.tag


def split_block(source: str) -> Iterator[tuple[int, bool, str]]:
    """A block of HTML as comments, styles and box tags (True) and Markdown (False), with their rows."""
    done = row = 0
    for found in _STRUCTURE.finditer(source):
        if found["whole"] is None and found["pre"] is None:
            continue
        yield row, False, _LAYOUT.sub(_as_markdown, source[done : found.start()])
        row += source.count("\n", done, found.start())
        yield (row, True, found[0]) if found["whole"] else (row, False, _listing(found[0], found["pre"]))
        row, done = row + found[0].count("\n"), found.end()
    yield row, False, _LAYOUT.sub(_as_markdown, source[done:])


def _listing(whole: str, inside: str) -> str:
    language = re.search(r"""\b(?:language-|lang=["'])(\w+)""", whole)
    code = html.unescape(re.sub(rf"</?(?:code|span|samp|b|mark){_ATTRIBUTES}", "", inside))
    return fenced(code.strip("\n"), language[1] if language else "")


def _as_markdown(found: re.Match[str]) -> str:
    if found["table"] is not None:
        return _table(found["table"])
    if (name := found["name"]) is None:
        return found[0] if found[0].strip() else ""
    if name.lower() == "li":
        return "" if found["end"] else "\n- " + "✓ " * bool(re.search(r"\bcorrect\b", found[0]))
    return "\n\n" + ("#" * int(name[1]) + " " if name[-1].isdigit() and not found["end"] else "")


def _table(source: str) -> str:
    source = re.sub(rf"</(?:t[dhr]|thead|tbody|caption)>|<(?:thead|tbody|caption){_ATTRIBUTES}", "", source)
    caption, *rows = re.split(rf"<tr{_ATTRIBUTES}", source)
    cells = [[" ".join(cell.split()) for cell in re.split(rf"<t[dh]{_ATTRIBUTES}", row)[1:]] for row in rows]
    width = max(map(len, cells), default=0)
    lines = [
        "|".join(["", *(c.replace("|", "\\|") for c in row), *[" "] * (width - len(row)), ""])
        for row in cells
    ]
    return "\n".join(["\n", caption.strip(), "", *lines[:1], "|---" * width, *lines[1:], "\n"])

"""Writes text as Markdown that every Marp reads back as the same text."""

import re

from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, Span
from lessonkit.formats.shared.markup import formula_html, link_target

_SPECIAL = re.compile(
    r"""[\\`*\[\]<>|~$#]        # markup anywhere
    | (?<![^\W_])_ | _(?![^\W_]) # emphasis, unless inside a word
    | &(?=\#?\w+;)              # an entity
    | :(?=//)                   # an address
    | ^[-+=] | !$               # a list or rule; the start of an image, if a link follows
    """,
    re.VERBOSE,
)
_SHORT_CODE = re.compile(r":(?=[\w\\+-]+:)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
# Markdown trims these at a line's ends, and Marp's parsers take some of them for line breaks.
_BLANKS = re.compile(r"^\s|\s$|[\x0b\x0c\r\x1c-\x1e\x85\u2028\u2029]")
_NOT_PLAIN_ALT = re.compile(
    r"[^\w ,.;'?()-]|_|\b(bg|blur|brightness|contrast|drop-shadow|grayscale|hue-rotate|invert|opacity"
    r"|saturate|sepia)\b"
)


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def escape(text: str) -> str:
    escaped = _LIST_NUMBER.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", text))
    # Marp finds an emoji's short code even when it is escaped, but not across a tag.
    return _SHORT_CODE.sub(":<wbr>", escaped).replace("\n", "<br>")


def inline_markdown(inline: Inline, *, stock: bool, page: str = "", in_table: bool = False) -> str:
    """Writes styled text. With `stock`, Marp sets the formulas. Otherwise they are our own drawings."""
    parts = []
    for at, span in enumerate(inline):
        text = _content(span, stock, in_table, after_code=at > 0 and inline[at - 1].code)
        # Delimiters work only between a space and a word. Elsewhere, tags say the same.
        before = inline[at - 1].text[-1:] if at else " "
        after = inline[at + 1].text[:1] if at + 1 < len(inline) else " "
        neighbours = (*inline[max(0, at - 1) : at], *inline[at + 1 : at + 2])
        delimited = (
            before == " "
            and after in " .,:;?"
            and text[:1].isalnum()
            and text[-1:].isalnum()
            and not any(each.bold or each.italic or each.strike or each.code for each in neighbours)
        )
        for wanted, mark, tag in (
            (span.italic, "*", "em"),
            (span.bold, "**", "strong"),
            (span.strike, "~~", "s"),
        ):
            if wanted:
                text = f"{mark}{text}{mark}" if delimited else f"<{tag}>{text}</{tag}>"
        if target := link_target(span.href, page):
            target = re.sub(r"[\s<>\\|]", lambda found: f"%{ord(found[0]):02X}", target).replace("&", "&amp;")
            text = f"[{text}](<{target}>)"
        parts.append(text)
    text = _BLANKS.sub(_entity, "".join(parts))
    # A line that is a tag alone would open a block of raw HTML.
    return f"<span>{text}</span>" if re.fullmatch("<[^<>]*>", text) else text


def _content(span: Span, stock: bool, in_table: bool, after_code: bool) -> str:
    if span.maths:
        return f"${_tex(span.text)}$" if stock else str(formula_html(span.text)).replace("|", "&#124;")
    if not span.code:
        return escape(span.text)
    text = span.text
    if after_code or _BLANKS.search(text) or re.search(r"[`\n|]" if in_table else r"[`\n]", text):
        return f"<code>{escape(text)}</code>"
    return f"`{text}`"


def _tex(tex: str) -> str:
    """Puts TeX on one line, without the characters that would end it or open a tag or a cell."""
    tex = re.sub(r"(?<!\\)\$", r"\\$", tex).replace(r"\|", r"\Vert ")
    for character, command in (("<", r"\lt "), (">", r"\gt "), ("|", r"\vert ")):
        tex = tex.replace(character, command)
    return " ".join(tex.split())


def display_formula(tex: str) -> str:
    return f"$$ {_tex(tex)} $$"


def fence(text: str, language: str) -> str:
    ticks = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    info = re.sub(r"[^\w+#-]", "", language)
    return f"{ticks}{info}\n{text}\n{ticks}"


def is_plain_alt(alt: str) -> bool:
    """Tells if a Markdown image can hold it. Marp obeys words such as `bg` and `50%`, and drops escapes."""
    return not _NOT_PLAIN_ALT.search(alt)


def list_markers(bullets: b.Bullets) -> list[str]:
    """Writes each item's indent and marker. `*` and `1)` make Marp reveal them click by click."""
    bullet, after_number = "*)" if bullets.reveal else "-."
    markers: list[str] = []
    indents = [0]
    numbers: list[int | None] = []
    for item in bullets.items:
        del indents[item.depth + 1 :]
        before = numbers[item.depth] if item.depth < len(numbers) else None
        numbers[item.depth :] = [item.number]
        indent = " " * indents[-1]
        marker = indent + (bullet if item.number is None else f"{item.number}{after_number}") + " "
        indents.append(len(marker))
        # Markdown counts on from a list's first number, so a jump needs a new list. A definition ends one.
        jumps = before is not None and item.number not in (None, before + 1)
        markers.append(f"\n{indent}[list]: #\n\n{marker}" if jumps else marker)
    return markers


def comment(heading: str, notes: str) -> str:
    """Writes presenter notes. A first line of plain words keeps Marp from reading them as directives."""
    heading = " ".join(re.findall(r"\w+", heading)) or "Notes"
    safe = re.sub(r"(--!?)>", "\\1\u200b>", notes)
    return f"<!--\n{heading}\n\n{safe}\n-->"

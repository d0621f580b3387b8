"""Front matter, and the comments that Marp reads as settings rather than as speaker notes."""

import re
import textwrap

from lessonkit.importer.pieces import Piece

LOOKS = (
    "marp", "theme", "style", "size", "paginate", "color", "transition", "html", "image", "layout",
    "backgroundColor", "backgroundImage", "backgroundPosition", "backgroundRepeat", "backgroundSize",
)  # fmt: skip
_NAMES = "|".join((*LOOKS, "class", "headingDivider", "math", "lang", "header", "footer"))
_FOR_TOOLS = re.compile(r"fit|prettier-ignore\S*|markdownlint-.*|lint (?:disable|enable|ignore).*")
_ENTRY = r"^(?P<name>{}):(?P<value>(?:[ \t].*)?(?:\n(?:[ \t]+|- ).*|\n(?=\n+[ \t]))*)$"
_SETTING = re.compile(_ENTRY.format(rf"_?(?:{_NAMES})"), re.M)
_ANY_KEY = re.compile(_ENTRY.format(r"[\w-]+"), re.M)


def front_matter(source: str) -> list[Piece] | None:
    """None if the text between the first two rules is not settings, and so is a slide."""
    # Read entry by entry, because one unquoted colon in a title would make all of it invalid YAML.
    if re.sub(r"(?m)^#.*", "", _ANY_KEY.sub("", source)).strip() or not _ANY_KEY.search(source):
        return None
    return [
        _directive(found, 2 + source.count("\n", 0, found.start())) for found in _ANY_KEY.finditer(source)
    ]


def read_comment(comment: str, line: int) -> tuple[list[Piece], str]:
    """A comment's settings, and the note that is left."""
    first, _, rest = comment.removeprefix("<!--").removesuffix("-->").partition("\n")
    body = f"{first.strip()}\n{textwrap.dedent(rest)}".strip()
    settings = []

    def take(found: re.Match[str]) -> str:
        setting = _directive(found, line)
        # `class: ask who has a pet` is a note, whatever Marp makes of it.
        if setting.info not in ("style", "header", "footer") and re.search(
            r"(?:[^\W\d]+,? ){4}|\w[.?!]$", setting.text
        ):
            return found[0]
        settings.append(setting)
        return ""

    return settings, "" if _FOR_TOOLS.fullmatch(body) else _SETTING.sub(take, body).strip()


def _directive(found: re.Match[str], line: int) -> Piece:
    value = " ".join(re.sub(r"\A\s*[|>][+-]?\s", "", found["value"]).split())
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        value = value[1:-1].replace("''", "'") if value[0] == "'" else value[1:-1].replace('\\"', '"')
    return Piece("directive", value, line, found["name"].removeprefix("_"))

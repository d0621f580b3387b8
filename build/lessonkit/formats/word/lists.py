"""Word's own numbering, pinned to the numbers and letters that every other format shows."""

from enum import IntEnum

from lessonkit.document.lesson import Style
from lessonkit.formats.shared.office.theme import rgb
from lessonkit.formats.shared.office.xml import escaped, namespaces
from lessonkit.formats.shared.palette import COLOURS

DEPTHS = 9
LIST_STEP, QUESTION_INDENT, TASK_INDENT = 340, 440, 920  # In twentieths of a point, as all lengths here.


class Kind(IntEnum):
    """The value is also the id of the list that the kind's style uses."""

    BULLET = 1
    NUMBER = 2
    QUESTION = 3
    TASK = 4
    CHOICE = 5
    LINE_NUMBER = 6
    LINE_LETTER = 7


def list_item(list_id: int, depth: int = 0) -> str:
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id:d}"/></w:numPr>'


class Lists:
    def __init__(self, style: Style) -> None:
        self._task = escaped(" ".join(style.labels["task"].replace("%", "％").split()))
        self._lists = [(kind, "") for kind in Kind]

    def start(self, kind: Kind, first: int, depth: int = 0) -> str:
        """Starts a list, and returns the `numPr` of its paragraphs."""
        restart = f'<w:lvlOverride w:ilvl="{depth}"><w:startOverride w:val="{first}"/></w:lvlOverride>'
        self._lists.append((kind, restart))
        return list_item(len(self._lists), depth)

    def xml(self) -> str:
        kinds = "".join(
            f'<w:abstractNum w:abstractNumId="{kind:d}"><w:nsid w:val="4C4B{kind:04X}"/>'
            f'<w:multiLevelType w:val="multilevel"/>{self._levels(kind)}</w:abstractNum>'
            for kind in Kind
        )
        lists = "".join(
            f'<w:num w:numId="{number}"><w:abstractNumId w:val="{kind:d}"/>{restart}</w:num>'
            for number, (kind, restart) in enumerate(self._lists, 1)
        )
        return f"<w:numbering {namespaces('w')}>{kinds}{lists}</w:numbering>"

    def _levels(self, kind: Kind) -> str:
        muted = f'<w:color w:val="{rgb(COLOURS["muted"])}"/>'
        match kind:
            case Kind.BULLET:
                return "".join(
                    _level("ListBullet", "bullet", "•–"[depth % 2], depth) for depth in range(DEPTHS)
                )
            case Kind.NUMBER:
                return "".join(
                    _level("ListNumber", "decimal", f"%{depth + 1}.", depth) for depth in range(DEPTHS)
                )
            case Kind.QUESTION:
                return _level("Question", "decimal", "%1", step=QUESTION_INDENT)
            case Kind.TASK:
                return _level("Task", "decimal", f"{self._task} %1", step=TASK_INDENT)
            case Kind.CHOICE:
                return _level("Choice", "upperLetter", "%1")
            case Kind.LINE_NUMBER:
                return _level("", "decimal", "%1", look=muted)
            case Kind.LINE_LETTER:
                return _level("", "upperLetter", "%1")


class Counter:
    """Numbers one run of paragraphs, and starts a new list wherever their numbers jump."""

    def __init__(self, lists: Lists) -> None:
        self._lists = lists
        self._open: dict[int, tuple[Kind, int, str]] = {}

    def mark(self, kind: Kind, number: int, depth: int = 0) -> str:
        self._open = {level: each for level, each in self._open.items() if level <= depth}
        last = self._open.get(depth)
        if kind is Kind.BULLET:
            mark = list_item(kind, depth)
        else:
            mark = (
                last[2] if last and last[:2] == (kind, number - 1) else self._lists.start(kind, number, depth)
            )
        self._open[depth] = (kind, number, mark)
        return mark

    def labelled(self, label: str, letters: Kind) -> str:
        """Marks a paragraph with a line's number, or one of the letters A to Z."""
        if label.isdecimal():
            return self.mark(Kind.LINE_NUMBER, int(label))
        return self.mark(letters, ord(label) - ord("A") + 1)


def _level(
    style: str, form: str, text: str, depth: int = 0, *, step: int = LIST_STEP, look: str = "<w:b/>"
) -> str:
    linked = f'<w:pStyle w:val="{style}"/>' if style and not depth else ""
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>{linked}'
        f'<w:lvlText w:val="{text}"/>'
        f'<w:pPr><w:ind w:left="{step * (depth + 1)}" w:hanging="{step}"/></w:pPr>'
        f"<w:rPr>{look}</w:rPr></w:lvl>"
    )

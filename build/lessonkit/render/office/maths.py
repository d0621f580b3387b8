"""TeX as an Office equation, by way of MathML."""

import html
import re
from collections.abc import Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from lessonkit.render.office.xml import escaped

MATHS_FONT = "Cambria Math"
TOKENS = ("mi", "mn", "mo", "mtext", "ms")
SCRIPTS = {
    "msub": ("sub",), "msup": ("sup",), "msubsup": ("sub", "sup"),
    "munder": ("sub",), "mover": ("sup",), "munderover": ("sub", "sup"),
}  # fmt: skip
# Each mark as MathML has it, and as the combining character that Office wants.
ACCENTS = {
    "^": "\u0302", "ˆ": "\u0302", "~": "\u0303", "˜": "\u0303", "¯": "\u0305", "―": "\u0305", "‾": "\u0305",
    "→": "\u20d7", "˙": "\u0307", "¨": "\u0308", "ˇ": "\u030c", "˘": "\u0306", "´": "\u0301", "`": "\u0300",
}  # fmt: skip
_LARGE_OPERATORS = frozenset("∑∏∐∫∬∭∮⋀⋁⋂⋃⨁⨂")
_ENDS_OPERAND = frozenset("=≠<>≤≥≈≡+−-±,;")
_FENCES = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"}
_TALL = ("mtable", "mfrac")


@lru_cache(maxsize=1024)
def mathml(tex: str, display: bool) -> Element:
    from xml.etree.ElementTree import fromstring

    from ziamath.tex import tex2mml

    root = fromstring(tex2mml(tex, inline=not display))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text = html.unescape(element.text or "")
        if element.tag == "mspace":
            wide = re.match(r"0?\.\d|[1-9]", element.get("width", ""))
            element.tag, element.text = (
                "mtext",
                "\u2009" if wide and wide[0][0] in "0." else "\u2003" * bool(wide),
            )
    return root


def symbol(element: Element) -> str:
    """The text of a token, or of a group that holds just one."""
    while element.tag in ("mrow", "mstyle") and len(element) == 1:
        element = element[0]
    return element.text or "" if element.tag in TOKENS else ""


def is_italic(token: Element) -> bool:
    return token.tag == "mi" and len(token.text or "") == 1 and token.get("mathvariant") != "normal"


def equation(tex: str, properties: str, *, display: bool = False) -> str:
    """`properties` are each run's, in the host format's own words."""
    maths = f"<m:oMath>{_Writer(properties).row(list(mathml(tex, display)))}</m:oMath>"
    return f"<m:oMathPara>{maths}</m:oMathPara>" if display else maths


class _Writer:
    def __init__(self, properties: str) -> None:
        self._properties = properties

    def row(self, elements: Sequence[Element]) -> str:
        parts, at = [], 0
        while at < len(elements):
            element, end = elements[at], at + 1
            if symbol(element[0] if element.tag in SCRIPTS else element) in _LARGE_OPERATORS:
                while end < len(elements) and symbol(elements[end]) not in _ENDS_OPERAND:
                    end += 1
                parts.append(self._large_operator(element, elements[at + 1 : end]))
            elif element.tag == "mo" and element.text in _FENCES and _is_tall(elements[end : end + 1]):
                closed = end + 1 < len(elements) and symbol(elements[end + 1]) == _FENCES[element.text]
                # A brace before a table may stand alone, as in a definition by cases.
                if closed or (element.text == "{" and end + 1 == len(elements)):
                    closing = _FENCES[element.text] if closed else ""
                    parts.append(self._fenced(element.text, closing, [elements[end]]))
                    end += 1 + closed
                else:
                    parts.append(self._element(element))
            else:
                parts.append(self._element(element))
            at = end
        return "".join(parts)

    def _part(self, name: str, *elements: Element) -> str:
        return f"<m:{name}>{self.row(elements)}</m:{name}>"

    def _whole(self, name: str, content: str, **options: str) -> str:
        settings = "".join(f'<m:{key} m:val="{escaped(value)}"/>' for key, value in options.items())
        control = f"<m:ctrlPr>{self._properties}</m:ctrlPr>"
        return f"<m:{name}><m:{name}Pr>{settings}{control}</m:{name}Pr>{content}</m:{name}>"

    def _fenced(self, opening: str, closing: str, inside: Sequence[Element]) -> str:
        return self._whole("d", self._part("e", *inside), begChr=opening, endChr=closing)

    def _large_operator(self, element: Element, operand: Sequence[Element]) -> str:
        limits = dict(zip(SCRIPTS.get(element.tag, ()), element[1:], strict=False))
        parts = "".join(
            self._part(end, limits[end]) if end in limits else f"<m:{end}/>" for end in ("sub", "sup")
        )
        return self._whole(
            "nary",
            parts + self._part("e", *operand),
            chr=symbol(element[0] if limits else element),
            limLoc="undOvr" if element.tag.startswith(("munder", "mover")) else "subSup",
            subHide="0" if "sub" in limits else "1",
            supHide="0" if "sup" in limits else "1",
        )

    def _token(self, token: Element) -> str:
        if not token.text:
            return ""
        upright = token.tag == "mi" and not is_italic(token)
        look = "<m:nor/>" if token.tag == "mtext" else '<m:sty m:val="p"/>' if upright else ""
        look = look and f"<m:rPr>{look}</m:rPr>"
        return f'<m:r>{look}{self._properties}<m:t xml:space="preserve">{escaped(token.text)}</m:t></m:r>'

    def _element(self, element: Element) -> str:
        part, whole = self._part, self._whole
        match element.tag, list(element):
            case tag, _ if tag in TOKENS:
                return self._token(element)
            case "mfrac", [top, bottom]:
                kind = "noBar" if element.get("linethickness") == "0" else "bar"
                return whole("f", part("num", top) + part("den", bottom), type=kind)
            case "msqrt", inside:
                return whole("rad", "<m:deg/>" + part("e", *inside), degHide="1")
            case "mroot", [base, degree]:
                return whole("rad", part("deg", degree) + part("e", base))
            case "msub", [base, low]:
                return whole("sSub", part("e", base) + part("sub", low))
            case "msup", [base, high]:
                return whole("sSup", part("e", base) + part("sup", high))
            case "msubsup", [base, low, high]:
                return whole("sSubSup", part("e", base) + part("sub", low) + part("sup", high))
            case "mover" | "munder", [base, mark]:
                return self._stacked(part("e", base), mark, above=element.tag == "mover")
            case "munderover", [base, low, high]:
                under = self._stacked(part("e", base), low, above=False)
                return self._stacked(f"<m:e>{under}</m:e>", high, above=True)
            case "mtable", [_, *_] as rows:
                across = max(1, *map(len, rows))
                cells = ("".join(part("e", *row[at : at + 1]) for at in range(across)) for row in rows)
                return whole("m", "".join(f"<m:mr>{row}</m:mr>" for row in cells), plcHide="1")
            case "menclose", inside:
                return whole("borderBox", part("e", *inside))
            case "mphantom", inside:
                return whole("phant", part("e", *inside), show="0")
            case "mrow", [first, *inside, last] if first.get("fence") == last.get("fence") == "true":
                return self._fenced(symbol(first)[:1], symbol(last)[:1], inside)
        return self.row(list(element))

    def _stacked(self, base: str, mark: Element, *, above: bool) -> str:
        sign, side = symbol(mark), "top" if above else "bot"
        if sign in ("―", "_"):
            return self._whole("bar", base, pos=side)
        if sign in ("⏞", "⏟"):
            return self._whole("groupChr", base, chr=sign, pos=side, vertJc="bot" if above else "top")
        if above and sign in ACCENTS:
            return self._whole("acc", base, chr=ACCENTS[sign])
        return self._whole("limUpp" if above else "limLow", base + self._part("lim", mark))


def _is_tall(elements: Sequence[Element]) -> bool:
    return any(element.tag in _TALL for element in elements)

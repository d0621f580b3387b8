"""TeX as an Office equation, by way of MathML."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from lessonkit.formats.shared.office.mathml import (
    ACCENTS,
    BETWEEN_TERMS,
    SCRIPTS,
    TOKENS,
    base_symbol,
    is_italic,
    mathml,
    symbol,
)
from lessonkit.formats.shared.office.xml import escaped

MATHS_FONT = "Cambria Math"
_LARGE_OPERATORS = frozenset("∑∏∐∫∬∭∮⋀⋁⋂⋃⨁⨂")
_NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_FENCES = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"}
_TALL = ("mtable", "mfrac")


def equation(tex: str, properties: str, *, display: bool = False) -> str:
    """Writes an equation. `properties` are each run's, in the host format's own words."""
    maths = f"<m:oMath>{_Writer(properties).row(list(mathml(tex, display)))}</m:oMath>"
    return f"<m:oMathPara>{maths}</m:oMathPara>" if display else maths


class _Writer:
    def __init__(self, properties: str) -> None:
        self._properties = properties

    def row(self, elements: Sequence[Element]) -> str:
        parts, at = [], 0
        while at < len(elements):
            element, end = elements[at], at + 1
            if base_symbol(element) in _LARGE_OPERATORS:
                end = _end_of_term(elements, end)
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
            chr=base_symbol(element),
            limLoc="undOvr" if element.tag.startswith(("munder", "mover")) else "subSup",
            subHide="0" if "sub" in limits else "1",
            supHide="0" if "sup" in limits else "1",
        )

    def _token(self, token: Element) -> str:
        if not token.text:
            return ""
        face = ("b" if "bold" in token.get("mathvariant", "") else "") + ("i" if is_italic(token) else "")
        look = ""
        if token.tag == "mtext":
            look = "<m:rPr><m:nor/></m:rPr>"
        elif face or token.tag == "mi":
            look = f'<m:rPr><m:sty m:val="{face or "p"}"/></m:rPr>'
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
            case "menclose", inside if "strike" in element.get("notation", ""):
                unboxed = dict.fromkeys(("hideTop", "hideBot", "hideLeft", "hideRight"), "1")
                return whole("borderBox", part("e", *inside), **unboxed, strikeBLTR="1")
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


def _end_of_term(elements: Sequence[Element], start: int) -> int:
    depth = 0
    for at in range(start, len(elements)):
        sign = base_symbol(elements[at])
        depth += _NESTING.get(sign, 0)
        if depth < 0 or (not depth and sign in BETWEEN_TERMS):
            return at
    return len(elements)


def _is_tall(elements: Sequence[Element]) -> bool:
    return any(element.tag in _TALL for element in elements)

"""Writing Office XML as text. Office refuses a file whose elements are out of the schema's order."""

import html
import re
from urllib.parse import quote

_OPEN = "http://schemas.openxmlformats.org"
_NAMESPACES = {
    "a": f"{_OPEN}/drawingml/2006/main",
    "m": f"{_OPEN}/officeDocument/2006/math",
    "mc": f"{_OPEN}/markup-compatibility/2006",
    "p": f"{_OPEN}/presentationml/2006/main",
    "pic": f"{_OPEN}/drawingml/2006/picture",
    "r": f"{_OPEN}/officeDocument/2006/relationships",
    "w": f"{_OPEN}/wordprocessingml/2006/main",
    "wp": f"{_OPEN}/drawingml/2006/wordprocessingDrawing",
}
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CHARACTER_CODE = re.compile("(?<=_)(?=x[0-9A-Fa-f]{4}_)")
_ADDRESS = re.compile(r"(mailto:(?=.)|https?://(?P<host>[\w.-]+)(:\d{1,5})?(?![^/?#])).*", re.IGNORECASE)
_LONGEST_ADDRESS = 2000


def namespaces(prefixes: str) -> str:
    return " ".join(f'xmlns:{prefix}="{_NAMESPACES[prefix]}"' for prefix in prefixes.split())


def encoded(xml: str) -> bytes:
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'.encode()


def allowed(text: str) -> str:
    """Puts a mark in place of each character that XML cannot hold."""
    return _FORBIDDEN.sub("\ufffd", text)


def escaped(text: str) -> str:
    """Escapes an element's text or an attribute's value."""
    return html.escape(allowed(text))


def run_texts(text: str) -> list[str]:
    """Escapes text, and cuts it into runs where Office would read `_x0041_` as the letter A."""
    return _CHARACTER_CODE.split(escaped(text)) if text else []


def web_address(href: str) -> str:
    """Encodes an address. Drops a link to another lesson, and one that Office would call damaged."""
    if not (found := _ADDRESS.fullmatch(href)):
        return ""
    if host := found["host"]:
        try:
            href = href[: found.start("host")] + host.encode("idna").decode() + href[found.end("host") :]
        except UnicodeError:
            return ""
    page, mark, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", allowed(href)).partition("#")
    address = mark.join(quote(part, safe="%/:?@!$&'()*+,;=") for part in (page, fragment))
    return address if len(address) <= _LONGEST_ADDRESS else ""


def emu(pixels: float) -> int:
    return round(pixels * 9525)

"""The Word file: its parts and its page. No part comes from python-docx's template."""

from functools import partial

from docx.opc.constants import CONTENT_TYPE as TYPE
from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.package import Package

from lessonkit.formats.shared.office.archive import saved
from lessonkit.formats.shared.office.pictures import EXTENSIONS
from lessonkit.formats.shared.office.theme import theme
from lessonkit.formats.shared.office.xml import encoded, namespaces
from lessonkit.formats.shared.view import View
from lessonkit.formats.word import sheet
from lessonkit.formats.word.styles import FONT_TABLE, styles
from lessonkit.formats.word.text import Pen, Place

# In twentieths of a point.
_PAPERS = {"A4": (11906, 16838), "Letter": (12240, 15840)}
_SIDE, _TOP, _BOTTOM, _EDGE = 900, 860, 860, 480

_NAMESPACES = namespaces("w r m mc wp a pic")
# Without this, Word opens the file in its mode for old documents.
_SETTINGS = (
    f'<w:settings {namespaces("w")}><w:compat><w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>'
)


def handout_docx(view: View) -> bytes:
    edition, style = view.edition, view.edition.style
    width, height = _PAPERS[style.paper]
    page, parts = Place(width - 2 * _SIDE, style.accent), _Parts()
    pen = Pen(style, partial(parts.embed, "document"), parts.link)
    body = "".join(sheet.body(pen, edition, page))
    header = sheet.header(pen, edition, page, partial(parts.embed, "header1"))
    header_id = parts.add(
        "header1", TYPE.WML_HEADER, LINK.HEADER, encoded(f"<w:hdr {_NAMESPACES}>{header}</w:hdr>")
    )
    footer = encoded(f"<w:ftr {_NAMESPACES}>{sheet.footer(edition, page)}</w:ftr>")
    footer_id = parts.add("footer1", TYPE.WML_FOOTER, LINK.FOOTER, footer)
    parts.add("styles", TYPE.WML_STYLES, LINK.STYLES, encoded(styles(style, page.width)))
    parts.add("numbering", TYPE.WML_NUMBERING, LINK.NUMBERING, encoded(pen.lists.xml()))
    parts.add("fontTable", TYPE.WML_FONT_TABLE, LINK.FONT_TABLE, encoded(FONT_TABLE))
    parts.add("settings", TYPE.WML_SETTINGS, LINK.SETTINGS, encoded(_SETTINGS))
    parts.add("theme/theme1", TYPE.OFC_THEME, LINK.THEME, theme(style))
    document = (
        f"<w:document {_NAMESPACES}><w:body>{body}<w:sectPr>"
        f'<w:headerReference w:type="default" r:id="{header_id}"/>'
        f'<w:footerReference w:type="default" r:id="{footer_id}"/><w:pgSz w:w="{width}" w:h="{height}"/>'
        f'<w:pgMar w:top="{_TOP}" w:right="{_SIDE}" w:bottom="{_BOTTOM}" w:left="{_SIDE}" '
        f'w:header="{_EDGE}" w:footer="{_EDGE}" w:gutter="0"/></w:sectPr></w:body></w:document>'
    )
    parts.package.relate_to(
        parts.make("document", TYPE.WML_DOCUMENT_MAIN, encoded(document)), LINK.OFFICE_DOCUMENT
    )
    return saved(parts.package, edition)


class _Parts:
    """A part's XML names its relationships, so they are noted first and given to the part when it is made."""

    def __init__(self) -> None:
        self.package = Package()
        self._media: dict[bytes, Part] = {}
        self._related: dict[str, dict[tuple[str, Part | str], str]] = {}

    def embed(self, user: str, data: bytes, mime: str) -> str:
        if data not in self._media:
            name = PackURI(f"/word/media/image{len(self._media) + 1}.{EXTENSIONS[mime]}")
            self._media[data] = Part(name, mime, data, self.package)
        return self._relate(user, LINK.IMAGE, self._media[data])

    def link(self, address: str) -> str:
        return self._relate("document", LINK.HYPERLINK, address)

    def add(self, name: str, content_type: str, role: str, content: bytes) -> str:
        return self._relate("document", role, self.make(name, content_type, content))

    def make(self, name: str, content_type: str, content: bytes) -> Part:
        part = Part(PackURI(f"/word/{name}.xml"), content_type, content, self.package)
        for (role, target), relationship in self._related.get(name, {}).items():
            part.load_rel(role, target, relationship, is_external=isinstance(target, str))
        return part

    def _relate(self, user: str, role: str, target: Part | str) -> str:
        related = self._related.setdefault(user, {})
        return related.setdefault((role, target), f"rId{len(related) + 1}")

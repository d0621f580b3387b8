"""The Word file: its parts and its page. No part comes from python-docx's template."""

from functools import partial

from docx.opc.constants import CONTENT_TYPE as TYPE
from docx.opc.constants import RELATIONSHIP_TYPE as LINK

from lessonkit.formats.shared.office.package import Package
from lessonkit.formats.shared.office.theme import theme
from lessonkit.formats.shared.office.xml import namespaces
from lessonkit.formats.shared.palette import paper_palette
from lessonkit.formats.shared.view import View
from lessonkit.formats.word import sheet
from lessonkit.formats.word.styles import FONT_TABLE, styles
from lessonkit.formats.word.text import Place, Writer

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
    """Writes the handout. From the teacher's view, this is the answer key."""
    edition, style = view.edition, view.edition.style
    width, height = _PAPERS[style.paper]
    page, package = (
        Place(width - 2 * _SIDE, style.accent, right_to_left=style.direction == "rtl"),
        Package("word", "document", TYPE.WML_DOCUMENT_MAIN),
    )
    main = package.main
    writer = Writer(style, partial(package.embed, main), main.link)
    body = "".join(sheet.body(writer, edition, page))
    header, header_id = package.add(main, LINK.HEADER, "header1", TYPE.WML_HEADER)
    header.write(
        f"<w:hdr {_NAMESPACES}>{sheet.header(writer, edition, page, partial(package.embed, header))}</w:hdr>"
    )
    footer, footer_id = package.add(main, LINK.FOOTER, "footer1", TYPE.WML_FOOTER)
    footer.write(f"<w:ftr {_NAMESPACES}>{sheet.footer(edition, page)}</w:ftr>")
    package.add(main, LINK.STYLES, "styles", TYPE.WML_STYLES, styles(style, page.width))
    package.add(main, LINK.NUMBERING, "numbering", TYPE.WML_NUMBERING, writer.lists.xml())
    package.add(main, LINK.FONT_TABLE, "fontTable", TYPE.WML_FONT_TABLE, FONT_TABLE)
    package.add(main, LINK.SETTINGS, "settings", TYPE.WML_SETTINGS, _SETTINGS)
    package.add(main, LINK.THEME, "theme/theme1", TYPE.OFC_THEME, theme(paper_palette(style)))
    mirrored = "<w:bidi/>" if page.right_to_left else ""
    main.write(
        f"<w:document {_NAMESPACES}><w:body>{body}<w:sectPr>"
        f'<w:headerReference w:type="default" r:id="{header_id}"/>'
        f'<w:footerReference w:type="default" r:id="{footer_id}"/><w:pgSz w:w="{width}" w:h="{height}"/>'
        f'<w:pgMar w:top="{_TOP}" w:right="{_SIDE}" w:bottom="{_BOTTOM}" w:left="{_SIDE}" '
        f'w:header="{_EDGE}" w:footer="{_EDGE}" w:gutter="0"/>{mirrored}</w:sectPr></w:body></w:document>'
    )
    return package.saved(edition)

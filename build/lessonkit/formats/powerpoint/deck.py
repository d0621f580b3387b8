"""The PowerPoint file: its parts, and the relationships between them.

Parts are made whole and named here. python-pptx's way to add a slide, a shape or a note searches all the
earlier ones, and starts from a 4:3 template.
"""

from collections.abc import Callable
from functools import partial

from pptx.opc.constants import CONTENT_TYPE as TYPE
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.package import Package

from lessonkit.document.lesson import Style
from lessonkit.formats.powerpoint import master, notes
from lessonkit.formats.powerpoint.canvas import Canvas
from lessonkit.formats.powerpoint.master import NAMESPACES, Layout
from lessonkit.formats.powerpoint.slide import layout_for, slide_xml
from lessonkit.formats.powerpoint.table import table_styles
from lessonkit.formats.shared.office.archive import saved
from lessonkit.formats.shared.office.pictures import EXTENSIONS
from lessonkit.formats.shared.office.theme import theme
from lessonkit.formats.shared.office.xml import emu, encoded
from lessonkit.formats.shared.view import View
from lessonkit.layout import geometry as g

_FIRST_SLIDE_ID = 256
# It opens with the notes pane showing.
_VIEW = (
    f'<p:viewPr {NAMESPACES}><p:normalViewPr><p:restoredLeft sz="15000"/><p:restoredTop sz="80000"/>'
    "</p:normalViewPr></p:viewPr>"
)


def slides_pptx(view: View) -> bytes:
    parts = _Parts(view.edition.style)
    main = parts.new("presentation.xml", TYPE.PML_PRESENTATION_MAIN)
    parts.package.relate_to(main, LINK.OFFICE_DOCUMENT)
    slide_master, layouts = _master(parts, main)
    notes_master = parts.drawn("notesMasters/notesMaster1.xml", TYPE.PML_NOTES_MASTER, notes.notes_master)
    notes_master.relate_to(parts.new("theme/theme2.xml", TYPE.OFC_THEME, theme(parts.style)), LINK.THEME)
    main.relate_to(parts.drawn("tableStyles.xml", TYPE.PML_TABLE_STYLES, table_styles), LINK.TABLE_STYLES)
    settings = encoded(f"<p:presentationPr {NAMESPACES}/>")
    main.relate_to(parts.new("presProps.xml", TYPE.PML_PRES_PROPS, settings), LINK.PRES_PROPS)
    main.relate_to(parts.new("viewProps.xml", TYPE.PML_VIEW_PROPS, encoded(_VIEW)), LINK.VIEW_PROPS)
    masters = (
        f'<p:sldMasterIdLst><p:sldMasterId id="{master.FIRST_ID}" '
        f'r:id="{main.relate_to(slide_master, LINK.SLIDE_MASTER)}"/></p:sldMasterIdLst><p:notesMasterIdLst>'
        f'<p:notesMasterId r:id="{main.relate_to(notes_master, LINK.NOTES_MASTER)}"/></p:notesMasterIdLst>'
    )
    slides = []
    for number, slide in enumerate(view.slides, 1):
        part = parts.drawn(
            f"slides/slide{number}.xml", TYPE.PML_SLIDE, partial(slide_xml, slide=slide, number=number)
        )
        part.relate_to(layouts[layout_for(slide)], LINK.SLIDE_LAYOUT)
        if slide.notes:
            write = partial(notes.notes_page, notes=slide.notes)
            page = parts.drawn(f"notesSlides/notesSlide{number}.xml", TYPE.PML_NOTES_SLIDE, write)
            page.relate_to(notes_master, LINK.NOTES_MASTER)
            page.relate_to(part, LINK.SLIDE)
            part.relate_to(page, LINK.NOTES_SLIDE)
        # `relate_to` would first look through every slide so far.
        relationship = main.rels._add_relationship(LINK.SLIDE, part)
        slides.append(f'<p:sldId id="{_FIRST_SLIDE_ID + number}" r:id="{relationship}"/>')
    main.blob = encoded(
        f'<p:presentation {NAMESPACES} autoCompressPictures="0">{masters}'
        f"<p:sldIdLst>{''.join(slides)}</p:sldIdLst>"
        f'<p:sldSz cx="{emu(g.WIDTH)}" cy="{emu(g.HEIGHT)}"/>'
        f'<p:notesSz cx="{emu(notes.PAGE_WIDTH)}" cy="{emu(notes.PAGE_HEIGHT)}"/>'
        f"<p:defaultTextStyle>{master.default_text(parts.canvas(main))}</p:defaultTextStyle></p:presentation>"
    )
    return saved(parts.package, view.edition)


class _Parts:
    def __init__(self, style: Style) -> None:
        self.style = style
        self.package = Package("")
        self._media: dict[bytes, Part] = {}

    def new(self, name: str, content_type: str, content: bytes = b"") -> Part:
        return Part(PackURI(f"/ppt/{name}"), content_type, self.package, content)

    def drawn(self, name: str, content_type: str, draw: Callable[[Canvas], str]) -> Part:
        part = self.new(name, content_type)
        part.blob = encoded(draw(self.canvas(part)))
        return part

    def canvas(self, part: Part) -> Canvas:
        def embed(data: bytes, mime: str) -> str:
            if data not in self._media:
                self._media[data] = self.new(
                    f"media/image{len(self._media) + 1}.{EXTENSIONS[mime]}", mime, data
                )
            return part.relate_to(self._media[data], LINK.IMAGE)

        return Canvas(self.style, embed, lambda address: part.relate_to(address, LINK.HYPERLINK, True))


def _master(parts: _Parts, main: Part) -> tuple[Part, dict[Layout, Part]]:
    part = parts.new("slideMasters/slideMaster1.xml", TYPE.PML_SLIDE_MASTER)
    layouts = {}
    for number, which in enumerate(Layout, 1):
        name = f"slideLayouts/slideLayout{number}.xml"
        layouts[which] = parts.drawn(name, TYPE.PML_SLIDE_LAYOUT, partial(master.layout, which=which))
        layouts[which].relate_to(part, LINK.SLIDE_MASTER)
    ids = [part.relate_to(layout, LINK.SLIDE_LAYOUT) for layout in layouts.values()]
    part.blob = encoded(master.master(parts.canvas(part), ids))
    colours = parts.new("theme/theme1.xml", TYPE.OFC_THEME, theme(parts.style))
    for user in (part, main):
        user.relate_to(colours, LINK.THEME)
    return part, layouts

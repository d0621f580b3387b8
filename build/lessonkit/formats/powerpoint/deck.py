"""The PowerPoint file: its parts, and the relationships between them."""

from functools import partial

from docx.opc.constants import CONTENT_TYPE as TYPE
from docx.opc.constants import RELATIONSHIP_TYPE as LINK

from lessonkit.formats.powerpoint import master, notes
from lessonkit.formats.powerpoint.canvas import Canvas
from lessonkit.formats.powerpoint.master import NAMESPACES, Layout
from lessonkit.formats.powerpoint.slide import layout_for, slide_xml
from lessonkit.formats.powerpoint.table import table_styles
from lessonkit.formats.shared.office.package import Package, Part
from lessonkit.formats.shared.office.theme import theme
from lessonkit.formats.shared.office.xml import emu
from lessonkit.formats.shared.palette import Palette, paper_palette, slide_palette
from lessonkit.formats.shared.view import View
from lessonkit.layout import geometry as g

_FIRST_SLIDE_ID = 256
# It opens with the notes pane showing.
_VIEW = (
    f'<p:viewPr {NAMESPACES}><p:normalViewPr><p:restoredLeft sz="15000"/><p:restoredTop sz="80000"/>'
    "</p:normalViewPr></p:viewPr>"
)


def slides_pptx(view: View) -> bytes:
    style, package = view.edition.style, Package("ppt", "presentation", TYPE.PML_PRESENTATION_MAIN)
    main = package.main

    slides_palette, notes_palette = slide_palette(style), paper_palette(style)

    def canvas(part: Part, palette: Palette = slides_palette) -> Canvas:
        return Canvas(style, palette, partial(package.embed, part), part.link)

    slide_master, master_id = package.add(
        main, LINK.SLIDE_MASTER, "slideMasters/slideMaster1", TYPE.PML_SLIDE_MASTER
    )
    layouts, layout_ids = {}, []
    for number, which in enumerate(Layout, 1):
        name = f"slideLayouts/slideLayout{number}"
        part, layout_id = package.add(slide_master, LINK.SLIDE_LAYOUT, name, TYPE.PML_SLIDE_LAYOUT)
        part.write(master.layout(canvas(part), which))
        part.relate_to(slide_master, LINK.SLIDE_MASTER)
        layouts[which] = part
        layout_ids.append(layout_id)
    slide_master.write(master.master(canvas(slide_master), layout_ids))
    colours, _ = package.add(slide_master, LINK.THEME, "theme/theme1", TYPE.OFC_THEME, theme(slides_palette))
    main.relate_to(colours, LINK.THEME)
    notes_master, notes_id = package.add(
        main, LINK.NOTES_MASTER, "notesMasters/notesMaster1", TYPE.PML_NOTES_MASTER
    )
    notes_master.write(notes.notes_master(canvas(notes_master, notes_palette)))
    package.add(notes_master, LINK.THEME, "theme/theme2", TYPE.OFC_THEME, theme(notes_palette))
    package.add(main, LINK.TABLE_STYLES, "tableStyles", TYPE.PML_TABLE_STYLES, table_styles(canvas(main)))
    package.add(main, LINK.PRES_PROPS, "presProps", TYPE.PML_PRES_PROPS, f"<p:presentationPr {NAMESPACES}/>")
    package.add(main, LINK.VIEW_PROPS, "viewProps", TYPE.PML_VIEW_PROPS, _VIEW)

    slides = []
    for number, slide in enumerate(view.slides, 1):
        part, slide_id = package.add(main, LINK.SLIDE, f"slides/slide{number}", TYPE.PML_SLIDE)
        part.write(slide_xml(canvas(part), slide, number))
        part.relate_to(layouts[layout_for(slide)], LINK.SLIDE_LAYOUT)
        slides.append(f'<p:sldId id="{_FIRST_SLIDE_ID + number}" r:id="{slide_id}"/>')
        if slide.notes:
            page, _ = package.add(
                part, LINK.NOTES_SLIDE, f"notesSlides/notesSlide{number}", TYPE.PML_NOTES_SLIDE
            )
            page.write(notes.notes_page(canvas(page, notes_palette), slide.notes))
            page.relate_to(notes_master, LINK.NOTES_MASTER)
            page.relate_to(part, LINK.SLIDE)
    main.write(
        f'<p:presentation {NAMESPACES} autoCompressPictures="0">'
        f'<p:sldMasterIdLst><p:sldMasterId id="{master.FIRST_ID}" r:id="{master_id}"/></p:sldMasterIdLst>'
        f'<p:notesMasterIdLst><p:notesMasterId r:id="{notes_id}"/></p:notesMasterIdLst>'
        f"<p:sldIdLst>{''.join(slides)}</p:sldIdLst>"
        f'<p:sldSz cx="{emu(g.WIDTH)}" cy="{emu(g.HEIGHT)}"/>'
        f'<p:notesSz cx="{emu(notes.PAGE_WIDTH)}" cy="{emu(notes.PAGE_HEIGHT)}"/>'
        f"<p:defaultTextStyle>{master.default_text(canvas(main))}</p:defaultTextStyle></p:presentation>"
    )
    return package.saved(view.edition)

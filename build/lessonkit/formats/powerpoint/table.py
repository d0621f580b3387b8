"""Real tables, and the table style that a teacher's new ones take too."""

from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline
from lessonkit.formats.powerpoint.canvas import NO_FILL, Canvas, Rect
from lessonkit.formats.powerpoint.text import Look, prose
from lessonkit.formats.shared.office.xml import emu, namespaces
from lessonkit.layout import geometry as g
from lessonkit.layout.slides import Box

_STYLE = "{6C1B7E52-3A94-4D0F-9B68-5E2C7A41D930}"


def table_styles(canvas: Canvas) -> str:
    rule, accent = canvas.line(canvas.colours["rule"], g.RULE), canvas.palette.accent
    return (
        f'<a:tblStyleLst {namespaces("a")} def="{_STYLE}"><a:tblStyle styleId="{_STYLE}" styleName="Lesson">'
        '<a:wholeTbl><a:tcTxStyle><a:fontRef idx="minor"/><a:schemeClr val="tx1"/></a:tcTxStyle><a:tcStyle>'
        f"<a:tcBdr><a:bottom>{rule}</a:bottom><a:insideH>{rule}</a:insideH></a:tcBdr></a:tcStyle></a:wholeTbl>"
        '<a:firstRow><a:tcTxStyle b="on"/><a:tcStyle>'
        f"<a:tcBdr><a:bottom>{canvas.line(accent, g.RULE)}</a:bottom></a:tcBdr>"
        f"<a:fill>{canvas.tint(accent)}</a:fill></a:tcStyle></a:firstRow></a:tblStyle></a:tblStyleLst>"
    )


def table(canvas: Canvas, piece: b.Table, box: Box, at: Rect, size: int, colour: str) -> str:
    def cell(text: Inline, align: str, row: int) -> str:
        heading, under_heading = (bool(piece.head) and row == index for index in (0, 1))
        blank = piece.to_fill and not text and not heading
        sides = "".join(
            canvas.line(canvas.colours["ground"], g.EDGE, side)
            if blank
            else f'<a:{side} w="0">{NO_FILL}</a:{side}>'
            for side in ("lnL", "lnR")
        )
        top = canvas.line(colour, g.RULE, "lnT") if under_heading else ""
        bottom = canvas.line(colour if heading else canvas.colours["rule"], g.RULE, "lnB")
        ground = (
            canvas.tint(colour) if heading else canvas.fill(canvas.colours["panel"]) if blank else NO_FILL
        )
        x, y = emu(g.CELL_X), emu(g.CELL_Y)
        words = prose(canvas, text, Look(size, bold=heading), align=align)
        return (
            f"<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>{words}"
            f'</a:txBody><a:tcPr marL="{x}" marR="{x}" marT="{y}" marB="{y}">'
            f"{sides}{top}{bottom}{ground}</a:tcPr></a:tc>"
        )

    aligns = piece.align or ("left",) * len(box.across)
    rows = "".join(
        f'<a:tr h="{emu(height)}">'
        + "".join(cell(text, align, index) for text, align in zip(row, aligns, strict=True))
        + "</a:tr>"
        for index, (row, height) in enumerate(
            zip(filter(None, (piece.head, *piece.rows)), box.down, strict=True)
        )
    )
    grid = "".join(f'<a:gridCol w="{emu(width)}"/>' for width in box.across)
    return (
        f"<p:graphicFrame><p:nvGraphicFramePr>{canvas.identity('Table')}<p:cNvGraphicFramePr>"
        '<a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr><p:nvPr/></p:nvGraphicFramePr>'
        f"<p:xfrm>{at.xml}</p:xfrm><a:graphic>"
        '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">'
        f'<a:tbl><a:tblPr rtl="{int(canvas.is_rtl)}" firstRow="{int(bool(piece.head))}">'
        f"<a:tableStyleId>{_STYLE}</a:tableStyleId>"
        f"</a:tblPr><a:tblGrid>{grid}</a:tblGrid>{rows}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>"
    )

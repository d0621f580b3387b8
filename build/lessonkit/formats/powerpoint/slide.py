"""One slide: its title, its body and the frame around them, in the order that a screen reader follows."""

from lessonkit.document import blocks as b
from lessonkit.formats.powerpoint import master
from lessonkit.formats.powerpoint.canvas import Canvas, Rect, text_frame
from lessonkit.formats.powerpoint.clicks import timing
from lessonkit.formats.powerpoint.master import Layout
from lessonkit.formats.powerpoint.pieces import Painter, chip, columns_of
from lessonkit.formats.powerpoint.prose import is_prose, reveal_items
from lessonkit.formats.powerpoint.text import Look, label, prose, run_properties, runs, spans
from lessonkit.formats.shared.office.theme import WHITE, stage_colour
from lessonkit.formats.shared.palette import COLOURS
from lessonkit.layout import geometry as g
from lessonkit.layout.prose import label_width
from lessonkit.layout.slides import Region, Slide

_APART = "    "  # No wider than the gap that the layout leaves between the words of the frame.


def layout_for(slide: Slide) -> Layout:
    if slide.kind == "cover":
        return Layout.COVER
    return (Layout.TITLE_ONLY, Layout.CONTENT, Layout.TWO_CONTENTS)[len(_plain_prose(slide))]


def slide_xml(canvas: Canvas, slide: Slide, number: int) -> str:
    if slide.kind == "cover":
        _cover(canvas, slide)
    else:
        at = master.TITLE_AT._replace(height=slide.title_height)
        _title(canvas, slide, master.TITLE, g.TITLE_SIZES[0], None if at == master.TITLE_AT else at)
        _kicker(canvas, slide)
        _body(canvas, slide)
        _footer(canvas, slide, number)
    content = f"<p:cSld>{canvas.tree()}</p:cSld>{master.SAME_COLOURS}{timing(canvas.clicks)}"
    return f"<p:sld {master.NAMESPACES}>{content}</p:sld>"


def _plain_prose(slide: Slide) -> list[Region]:
    """Returns the body as one or two runs of prose, or nothing if it holds more than that."""
    regions = [region for region in slide.body.regions if region.boxes]
    if len(regions) != 1:
        return []
    (region,) = regions
    if len(region.boxes) == 1 and isinstance(region.boxes[0].piece, b.Columns):
        regions = columns_of(region.boxes[0], _down_from(region))
    wordy = all(each.boxes and all(map(is_prose, each.boxes)) for each in regions)
    return regions if wordy and len(regions) <= len(master.CONTENTS) else []


def _down_from(region: Region) -> Rect:
    return Rect(region.x, region.y, region.width, g.BODY_BOTTOM - region.y)


def _title(canvas: Canvas, slide: Slide, role: str, usual_size: int, at: Rect | None = None) -> None:
    if slide.title:
        look = Look(slide.title_size, inherits_size=slide.title_size == usual_size)
        canvas.add_placeholder("Title", role, f"<a:p>{spans(canvas, slide.title, look)}</a:p>", at)


def _cover(canvas: Canvas, slide: Slide) -> None:
    _title(canvas, slide, master.COVER_TITLE, g.COVER_TITLE_SIZES[0])
    for box in slide.body.regions[0].boxes:
        assert isinstance(box.piece, b.Paragraph)
        text = prose(canvas, box.piece.text, Look(slide.body.scale.prose))
        canvas.add_placeholder("Subtitle", master.SUBTITLE, text)
    if slide.kicker:
        text = label(canvas, _APART.join(slide.kicker), Look(g.KICKER_SIZE, WHITE, bold=True), "left")
        at = Rect(g.MARGIN, g.TITLE_TOP, g.KICKER_WIDTH, g.KICKER_HEIGHT)
        canvas.add(canvas.shape("Course", at, text, frame=text_frame(anchor="ctr")))


def _body(canvas: Canvas, slide: Slide) -> None:
    painter = Painter(canvas, slide)
    if plain := _plain_prose(slide):
        for region, role in zip(plain, master.CONTENTS, strict=False):
            text = painter.paragraphs(region.boxes, region.gap)
            canvas.add_placeholder("Content", role, text, _down_from(region))
            reveal_items(canvas, region.boxes)
    else:
        for region in slide.body.regions:
            painter.region(region)


def _kicker(canvas: Canvas, slide: Slide) -> None:
    colour, look = stage_colour(slide.stage, canvas.style), Look(g.KICKER_SIZE, WHITE, bold=True)
    row = Rect(g.MARGIN, g.KICKER_TOP, g.KICKER_WIDTH, g.KICKER_HEIGHT)
    if slide.kicker:
        first, *rest = slide.kicker
        width = label_width(first, g.KICKER_SIZE) + 2 * g.TAG_X
        chip(canvas, "Stage", row._replace(width=width), first, look, canvas.fill(colour), 6)
        if rest:
            words = [(word, look._replace(colour=COLOURS["muted"]), "") for word in rest]
            if slide.kind == "answer":
                words[0] = (rest[0], look._replace(colour=COLOURS["right"]), "")
            at = row._replace(x=row.x + width + g.STRIP_GAP, width=row.width - width)
            canvas.add(canvas.shape("Kind", at, _apart(canvas, words), frame=text_frame(anchor="ctr")))
    if slide.minutes:
        at = row._replace(x=g.WIDTH - g.MARGIN - g.MINUTES_WIDTH, width=g.MINUTES_WIDTH)
        chip(
            canvas, "Minutes", at, slide.minutes, look._replace(colour=colour), canvas.tint(colour), at.height
        )


def _footer(canvas: Canvas, slide: Slide, number: int) -> None:
    colour, look = stage_colour(slide.stage, canvas.style), Look(g.LABEL_SIZE, inherits_size=True)
    if slide.strip:
        lit = look._replace(colour=colour, bold=True)
        words = [(word, lit, ' u="sng"') if current else (word, look, "") for word, current in slide.strip]
        canvas.add_placeholder("Footer", master.FOOTER, _apart(canvas, words))
    canvas.add_placeholder("Slide Number", master.NUMBER, master.slide_number(canvas, str(number)))
    bar = Rect(0, 0, g.WIDTH * slide.progress, g.BAR_HEIGHT)
    canvas.add(canvas.shape("Progress", bar, fill=canvas.fill(colour)))


def _apart(canvas: Canvas, words: list[tuple[str, Look, str]]) -> str:
    gap = runs(_APART, run_properties(canvas, words[0][1]))
    each = (
        runs(" ".join(word.split()), run_properties(canvas, look, flags=flags)) for word, look, flags in words
    )
    return f"<a:p>{gap.join(each)}</a:p>"

"""The notes pane, and the page that PowerPoint prints it on."""

from lessonkit.formats.powerpoint.canvas import Canvas, Rect, text_frame
from lessonkit.formats.powerpoint.master import NAMESPACES, SAME_COLOURS, colour_map, level, words
from lessonkit.formats.powerpoint.text import Look, run_properties, runs
from lessonkit.layout import geometry as g

PAGE_WIDTH, PAGE_HEIGHT = 720, 960
_MARGIN, _SIZE = 60, 16
_SLIDE, _NOTES = 'type="sldImg" idx="2"', 'type="body" idx="1"'


def notes_master(canvas: Canvas) -> str:
    width = PAGE_WIDTH - 2 * _MARGIN
    slide = Rect(_MARGIN, _MARGIN, width, width * g.HEIGHT / g.WIDTH)
    top = slide.y + slide.height + g.GUTTER
    canvas.add_placeholder("Slide", _SLIDE, "", slide, fill=canvas.line(canvas.colours["rule"], 1))
    below = Rect(_MARGIN, top, width, PAGE_HEIGHT - _MARGIN - top)
    canvas.add_placeholder("Notes", _NOTES, words("Notes"), below, frame=text_frame())
    return (
        f"<p:notesMaster {NAMESPACES}><p:cSld>{canvas.tree()}</p:cSld>{colour_map()}"
        f"<p:notesStyle>{level(canvas, _SIZE)}</p:notesStyle></p:notesMaster>"
    )


def notes_page(canvas: Canvas, notes: str) -> str:
    properties = run_properties(canvas, Look(_SIZE, inherits_size=True))
    text = "".join(f"<a:p>{runs(line, properties)}</a:p>" for line in notes.split("\n"))
    canvas.add_placeholder("Slide", _SLIDE, "")
    canvas.add_placeholder("Notes", _NOTES, text)
    return f"<p:notes {NAMESPACES}><p:cSld>{canvas.tree()}</p:cSld>{SAME_COLOURS}</p:notes>"

"""The slides, several to a page."""

from dataclasses import replace

from lessonkit.formats.shared.paper import on_paper
from lessonkit.formats.shared.products import Deck, Pdf
from lessonkit.formats.shared.view import View
from lessonkit.formats.slides import slides_pdf
from lessonkit.layout import geometry


def sheets_pdf(view: View) -> Pdf:
    slides = slides_pdf(view)
    deck = slides.source
    assert isinstance(deck, Deck)
    css = view.render("print/sheets.css.j2", slide=(geometry.WIDTH, geometry.HEIGHT), **on_paper(view))
    return replace(slides, source=replace(deck, head=f"{deck.head}<style>{css}</style>"))

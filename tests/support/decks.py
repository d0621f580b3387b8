"""Editions made by hand, and decks opened in a browser."""

import subprocess
from pathlib import Path

from lessonkit.document.inline import literal
from lessonkit.document.lesson import Cover, Document, Section, Style
from lessonkit.document.select import select
from lessonkit.export.tools import find_node
from lessonkit.labels import default_labels
from lessonkit.problems import Position

ROOT = Path(__file__).parents[2]
COURSE = [ROOT / "lessons" / f"{name}.yaml" for name in ("penguins", "loops", "spam", "mangoes", "shapes")]
MEASURE = Path(__file__).with_name("measure_slides.js").read_text(encoding="utf-8")
COMPOSITION = Path(__file__).with_name("compose_slides.js").read_text(encoding="utf-8")


def section(*blocks, title="A step", stage="slide", line=7, minutes=None):
    return Section(stage, literal(title), blocks, Position("lesson.yaml", line, 5), minutes)


def edition(*sections, audience="teacher", title="A lesson", logo=None, lang="en"):
    cover = Cover("lesson", title, "", (), None, Position("lesson.yaml"))
    style = Style("A course", lang, "A4", "#1d4e89", logo, default_labels())
    return select(Document(cover, style, (), sections, ()), audience)


def pieces(slide, kind):
    return [box.piece for box in slide.body.walk() if isinstance(box.piece, kind)]


def open_all_slides(page, file):
    """Print media shows every slide at once, at its own size."""
    page.goto(file.as_uri())
    page.emulate_media(media="print")
    page.evaluate("document.body.offsetHeight && document.fonts.ready.then(() => {})")


def stock_marp(packages, *files):
    """Converts with marp-cli as anyone would, with no flags. Each .html lands beside its source."""
    script = packages / "@marp-team" / "marp-cli" / "marp-cli.js"
    subprocess.run(
        [find_node(), script, *files], cwd=files[0].parent, input=b"", capture_output=True, check=True
    )

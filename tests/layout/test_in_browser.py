"""The browser's measurement is the independent test of the layout's arithmetic."""

import os

import pytest

from lessonkit.document.blocks import Paragraph
from lessonkit.document.inline import literal
from lessonkit.formats.shared.templates import Templates
from lessonkit.formats.shared.view import View
from lessonkit.formats.slides import slides_html, slides_md
from support.decks import COURSE, MEASURE, edition, open_all_slides, section, stock_marp
from support.random_lessons import RandomLesson

each_lesson = pytest.mark.parametrize("lesson", COURSE, ids=lambda path: path.stem)


@pytest.fixture
def show(bridge, page, tmp_path):
    def show(view):
        file = tmp_path / "slides.html"
        file.write_bytes(bridge.export(slides_html(view)))
        open_all_slides(page, file)
        assert page.locator("section[id]").count() == len(view.slides)
        return page

    return show


@each_lesson
@pytest.mark.parametrize("audience", ["teacher", "student"])
def test_the_course_reads_from_the_back_row(lesson, audience, view_of, show):
    assert show(view_of(lesson, audience)).evaluate(MEASURE) == []


@each_lesson
def test_axe_finds_nothing_serious(lesson, view_of, show, axe):
    page = show(view_of(lesson))
    page.evaluate(
        "document.querySelectorAll('[aria-hidden]').forEach((e) => e.removeAttribute('aria-hidden'))"
    )
    assert axe(page) == []


@pytest.mark.parametrize("seed", range(int(os.environ.get("LESSONKIT_SEEDS", 5))))
def test_overlong_lessons_read_from_the_back_row(seed, view_of, show, tmp_path):
    view = view_of(RandomLesson(seed).write(tmp_path))
    assert show(view).evaluate(MEASURE) == []


@each_lesson
def test_stock_marp_shows_the_same_slides_styled(lesson, view_of, show, packages, tmp_path):
    view = view_of(lesson)
    titles = "[...document.querySelectorAll('section[id] :is(h1, h2)')].map((title) => title.textContent)"
    page = show(view)
    ours = page.evaluate(titles)
    (tmp_path / "stock.md").write_bytes(slides_md(view).encode())
    stock_marp(packages, tmp_path / "stock.md")
    open_all_slides(page, tmp_path / "stock.html")
    assert page.evaluate(titles) == ours
    assert page.evaluate(MEASURE) == []
    assert page.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(255, 255, 255)"


@pytest.mark.parametrize(
    ("css", "fault"),
    [
        ("p { font-size: 12px !important }", "12 px"),
        ("p { margin-top: 600px !important }", "leaves the body"),
        ("p { width: 20px; white-space: nowrap }", "sticks out"),
        ("p { margin-top: -95px !important }", "overlaps"),
    ],
)
def test_the_measurement_can_fail(css, fault, show, packages):
    page = show(View(edition(section(Paragraph(literal("Some words")))), Templates(None, packages)))
    page.add_style_tag(content=css)
    assert any(fault in found for found in page.evaluate(MEASURE))

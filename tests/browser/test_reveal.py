import io
import re

import pytest
from playwright.sync_api import expect
from pptx import Presentation
from pypdf import PdfReader

from browser.driving import Deck
from lessonkit.formats.powerpoint.deck import slides_pptx
from lessonkit.formats.slides import slides_md, slides_pdf
from support.office import faults, find

STEPS = """
  - slide: Lists
    reveal: {0}
    text: |
      Above

      - one
        - two

      Between

      7. three
  - slide: Cards
    reveal: {0}
    cards: [{{title: one, text: First}}, two, {{title: three}}]
  - slide: Flow
    reveal: {0}
    flow: [one, two, three]
  - slide: Columns
    reveal: {0}
    columns:
      - text: |
          - one
          - two
      - text: "- three"
        code: print(1)
"""
ABOVE_CONTROLS = {"x": 0, "y": 0, "width": 1280, "height": 660}  # They fade out after a while.
WORDS = ("one", "two", "three")
TITLES = ("Lists", "Cards", "Flow", "Columns")


@pytest.fixture(scope="module")
def lessons(site):
    return {
        flag: site.lesson(f"reveal_{flag}", f"title: T\nsteps:{STEPS.format(flag)}") for flag in ("yes", "no")
    }


@pytest.mark.parametrize("title", TITLES)
def test_each_click_shows_one_more_where_it_would_have_stood(title, lessons, site, page):
    deck = Deck(page, site, lessons["no"])
    deck.turn_to(deck.numbers(title)[0])
    at_once = page.screenshot(clip=ABOVE_CONTROLS)
    deck = Deck(page, site, lessons["yes"])
    deck.turn_to(deck.numbers(title)[0])
    for word in WORDS:
        expect(deck.slide.get_by_text(word).first).to_be_hidden()
        page.keyboard.press("ArrowRight")
        expect(deck.slide.get_by_text(word).first).to_be_visible()
    assert page.screenshot(clip=ABOVE_CONTROLS) == at_once


def test_any_marp_gets_fragments_and_the_pdf_shows_all(lessons, site, bridge):
    fragments = {
        flag: re.findall(
            r"(?m)^ *(?:\*|\d+\)) (?!\{)", slides_md(site.view(name, "teacher")).partition("# T")[2]
        )
        for flag, name in lessons.items()
    }
    assert (len(fragments["yes"]), len(fragments["no"])) == (12, 0)
    pages = PdfReader(io.BytesIO(bridge.export(slides_pdf(site.view(lessons["yes"], "teacher"))))).pages
    assert [all(word in page.extract_text() for word in WORDS) for page in pages[1:]] == [True] * 4


def test_powerpoint_animates_the_same_things(lessons, site):
    data = slides_pptx(site.view(lessons["yes"], "teacher"))
    assert faults(data) == []
    for slide in list(Presentation(io.BytesIO(data)).slides)[1:]:
        shown = []
        for target in find(slide._element, "//p:cTn[@nodeType='clickEffect']//p:spTgt"):
            (shape,) = find(slide._element, f"//*[*/p:cNvPr/@id={target.get('spid')}]")
            rows = [find(shape, ".//a:p")[int(row)] for row in find(target, ".//p:pRg/@st")]
            words = " ".join(find(rows[0] if rows else shape, ".//a:t/text()"))
            shown += [word for word in WORDS if word in words]
        assert shown == list(WORDS)
    assert (
        b"p:timing"
        not in Presentation(io.BytesIO(slides_pptx(site.view(lessons["no"], "teacher")))).slides[1].part.blob
    )


def test_a_list_is_revealed_once_though_later_slides_repeat_it(site):
    spec = """
        title: T
        steps:
          - check: Twice
            reveal: yes
            text: "- one"
            questions: [{ask: Why, answer: So}, {ask: How, answer: Thus}]
    """
    deck = slides_md(site.view(site.lesson("reveal_once", spec), "teacher"))
    assert re.findall(r"(?m)^([-*]) one", deck)[0] == "*"
    assert deck.count("* one") == 1 <= deck.count("- one")

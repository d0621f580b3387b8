"""Gaps and Parsons problems, tried on their slides."""

import pytest
from playwright.sync_api import expect

from browser.driving import Deck

NEEDS_INPUT = """
title: Asking
snippets:
  rate: {code: rate = 3}
steps:
  - modify: Gaps
    uses: [rate]
    code: print(rate * int(input("How many? ")))
    input: [4]
    gaps: [int]
"""


def open_puzzle(deck, title):
    deck.go(title)
    deck.press("Try it")


def fill(deck, *texts):
    for gap, text in zip(deck.panel.get_by_role("textbox").all(), texts, strict=True):
        gap.fill(text)


def check(deck, verdict):
    """Returns each part's mark."""
    deck.press("Check")
    expect(deck.panel.locator(".live-verdict")).to_have_text(verdict)
    return deck.panel.locator(".live-fields [data-mark]").evaluate_all(
        "all => all.map(it => it.dataset.mark)"
    )


def arrange(deck, lines):
    rows = deck.panel.locator(".order li")
    for place, line in enumerate(lines):
        row = rows.filter(has_text=line)
        while line not in rows.nth(place).text_content():
            row.locator("[data-move=up]").click()
    for row in rows.all()[len(lines) :]:
        row.get_by_role("checkbox").uncheck()


def test_the_teachers_deck_marks_only_the_wrong_parts(page, site, axe):
    deck = Deck(page, site, "loops")
    open_puzzle(deck, "Fill the gaps")
    expect(deck.brief).to_contain_text("7 times table")
    fill(deck, "for", "4", "7 * row")
    assert check(deck, "Not quite") == ["right", "wrong", "right"]
    expect(deck.bench.screen).to_have_text("1 x 7 = 7 2 x 7 = 14 3 x 7 = 21")
    assert axe(page) == []
    fill(deck, "for", "5", "row * 7")
    expect(deck.panel.locator(".live-fields [data-mark]")).to_have_count(0)
    expect(deck.bench.screen).to_have_text("")
    assert check(deck, "Right") == ["right"] * 3
    open_puzzle(deck, "Put it in order")
    arrange(deck, ["size = 1", "size = 0", "for turn", "size * 2", "print(size)"])
    assert check(deck, "Not quite") == ["right", "wrong", "right", "right", "right"]
    deck.panel.locator("li", has_text="size = 0").get_by_role("checkbox").uncheck()
    assert check(deck, "Right") == ["right"] * 4
    assert axe(page) == []


def test_the_students_deck_compares_with_the_target_and_keeps_the_attempt(page, site):
    deck = Deck(page, site, "loops", "student")
    open_puzzle(deck, "Fill the gaps")
    expect(deck.panel.locator(".live-aside")).to_contain_text("4 x 7 = 28")
    assert check(deck, "The program is not complete yet") == []
    fill(deck, "for", "4", "7 * row")
    assert check(deck, "That does not print the target") == []
    fill(deck, "for", "5", "7 * row")
    page.reload()
    open_puzzle(deck, "Fill the gaps")
    assert check(deck, "That prints the target") == []
    deck.press("Reset")
    expect(deck.panel.get_by_role("textbox").first).to_have_value("")
    deck.press("Undo")
    expect(deck.panel.get_by_role("textbox").first).to_have_value("for")


@pytest.mark.parametrize(
    ("audience", "verdict"), [("student", "That prints the target"), ("teacher", "Right")]
)
def test_an_attempt_has_the_programs_setup_and_input(page, site, audience, verdict):
    deck = Deck(page, site, site.lesson("asking", NEEDS_INPUT), audience)
    open_puzzle(deck, "Gaps")
    fill(deck, "int")
    check(deck, verdict)
    assert deck.bench.ended() == "How many? 4\n12"

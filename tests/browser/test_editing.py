import pytest
from playwright.sync_api import expect

from browser.driving import Deck, button
from lessonkit.formats.highlight import highlight


@pytest.fixture(scope="module")
def deck(module_page, site):
    return Deck(module_page, site, "penguins")


@pytest.fixture
def bench(deck):
    bench = deck.edit("Three mystery birds")
    bench.write("")
    return bench


def test_a_click_on_a_line_edits_it_there(deck):
    deck.go("Score every bird")
    deck.slide.locator('.line[data-line="12"]').click()
    deck.page.keyboard.type("00")
    assert deck.bench.source().split("\n")[11] == "right = 000"
    deck.bench.press("Reset")


@pytest.mark.parametrize(
    ("keys", "source"),
    [
        (["if a:  # why", "Enter", "b", "Enter", "c"], "if a:  # why\n    b\n    c"),
        (["def f():", "Enter", "return 1", "Enter", "g"], "def f():\n    return 1\ng"),
        (['print("a:")', "Enter", "b # c:", "Enter", "d"], 'print("a:")\nb # c:\nd'),
        (["if a:", "Enter", "Backspace", "b"], "if a:\nb"),
        (["a", "Tab", "b"], "    ab"),
        (["if a:", "Enter", "b", "Enter", "else:", "Enter", "c"], "if a:\n    b\nelse:\n    c"),
        (["a", "Enter", "b", "ControlOrMeta+a", "Tab", "Tab", "Shift+Tab"], "    a\n    b"),
        (["a", "Enter", "b", "ControlOrMeta+a", "Tab", "ControlOrMeta+z"], "a\nb"),
    ],
)
def test_indentation(deck, bench, keys, source):
    for key in keys:
        (deck.page.keyboard.press if key[0].isupper() else deck.page.keyboard.type)(key)
    bench.expect_source(source)


def test_edited_code_has_the_colours_of_a_listing(bench):
    source = (
        'def area(r):  # "x"\n    """Two\n    lines"""\n    return round(3.14 * r, 2) or \'#\'\nx1.len = None'
    )
    bench.write(source)
    drawn = bench.root.locator(".cm-line > span").evaluate_all(
        "all => all.map(s => [s.className, s.innerText])"
    )
    assert drawn == [list(token) for line in highlight(source, "python") for token in line if token.kind]


def test_what_is_typed_before_codemirror_arrives_is_kept(page, site):
    waiting = []
    page.route("**/editor.js", lambda route: waiting.append(route))
    deck = Deck(page, site, "penguins")
    deck.go("Score every bird")
    assert waiting == []
    deck.slide.locator('.line[data-line="12"]').click()
    page.keyboard.type("12")
    page.keyboard.press("ArrowLeft")
    expect(deck.panel.locator("textarea")).to_be_focused()
    waiting[0].continue_()
    expect(deck.bench.code).to_be_focused()
    page.keyboard.type("_")
    expect(deck.bench.lines.nth(11)).to_have_text("right = 01_2")


def test_control_enter_runs_and_adds_no_line(deck, bench):
    deck.page.keyboard.type("print(7)")
    deck.page.keyboard.press("ControlOrMeta+Enter")
    assert bench.ended() == "7"
    bench.expect_source("print(7)")


def test_typing_does_not_turn_the_slide_but_a_clicker_does(deck, bench):
    number = deck.numbers("Three mystery birds")[0]
    deck.page.keyboard.type("f o p ")
    for key in ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"):
        deck.page.keyboard.press(key)
    bench.code.hover()
    deck.page.mouse.wheel(0, 400)
    bench.expect_source("f o p ")
    deck.expect_slide(number)
    assert len(deck.page.context.pages) == 1
    deck.page.keyboard.press("PageDown")
    deck.expect_slide(number + 1)
    expect(deck.panel).to_be_hidden()
    deck.page.keyboard.press("PageUp")
    deck.press("Edit")
    bench.expect_source("f o p ")


def test_escape_leaves_the_editor_and_then_closes_the_panel(deck, bench):
    deck.page.keyboard.press("Escape")
    expect(button(deck.panel, "Run")).to_be_focused()
    deck.page.keyboard.press("Escape")
    expect(deck.panel).to_be_hidden()
    expect(deck.page.locator(".bespoke-marp-overview")).to_have_count(0)


def test_long_code_stays_readable_and_under_the_caret(bench):
    bench.write("\n".join(f"x = {'word ' * n}" for n in range(40)))
    sizes = bench.code.evaluate(
        "field => [parseFloat(getComputedStyle(field).fontSize), field.scrollHeight, field.clientHeight]"
    )
    bench.code.press("ControlOrMeta+End")
    for _ in range(3):
        bench.code.press("Enter")
    expect(bench.lines.last).to_be_in_viewport(ratio=0.9)
    assert sizes[0] == 20
    assert sizes[1] == sizes[2]
    assert bench.root.locator(".live-editor").bounding_box()["height"] < 600

"""The presenter's window and the audience's, as they open late, reload and close."""

import pytest
from playwright.sync_api import expect

from browser.driving import Deck, button
from browser.engines import until

# Under Marp's fix for Safari, WebKit gives true places only relative to the slide.
LAST_OPTION = """
const [layer, slide, option] =
  ['.live-layer', '.bespoke-marp-active section', '.bespoke-marp-active .option:last-child']
  .map(it => document.querySelector(it)?.getBoundingClientRect());
if (!layer) return null;
const at = ['x', 'y'].map(
  axis => Math.round(layer[axis] + (option[axis] - slide[axis]) * layer.width / slide.width + 20));
return document.elementFromPoint(...at).closest('.live-pressable:last-child') && at;
"""
ASKS = 'print("first")\nprint(input("Name? ") * 2)'


@pytest.fixture
def audience(page, site):
    return Deck(page, site, "loops")


def test_a_window_that_opens_late_or_reloads_catches_up(audience):
    audience.go("Ready to launch")
    audience.slide.get_by_role("button", name="4 min").click()
    audience.slide.get_by_role("button", name="count").click()
    audience.press("Edit")
    assert audience.bench.run("print(6 * 7)") == "42"
    audience.bench.press("Close")
    presenter = audience.presenter()
    expect(presenter.slide.locator("[data-picked=wrong]")).to_contain_text("count")
    expect(presenter.page.get_by_role("timer")).to_be_visible()
    presenter.press("Run edited code")
    assert presenter.bench.ended() == "42"
    for window in (audience, presenter):
        window.page.reload()
        window.bench.expect_source("print(6 * 7)")
        expect(window.bench.screen).to_have_text("42")
        expect(window.page.get_by_role("timer")).to_be_visible()


def test_a_run_outlives_the_other_window_and_ends_with_its_own(audience):
    audience.go("Ready to launch")
    presenter = audience.presenter()
    presenter.press("Edit")
    presenter.bench.start(ASKS)
    expect(audience.bench.prompt).to_be_visible()
    audience.page.reload()
    audience.bench.answer("ab")
    assert presenter.bench.ended() == audience.bench.ended() == "first\nName? ab\nabab"
    presenter.bench.start()
    expect(audience.bench.prompt).to_be_visible()
    presenter.page.close(run_before_unload=True)
    assert audience.bench.ended("stopped") == "first\nName?"
    expect(audience.bench.prompt).to_have_count(0)


def test_the_presenter_can_open_the_audiences_window_again(audience):
    number = audience.go("Ready to launch")
    presenter = audience.presenter()
    presenter.press("Edit")
    audience.page.close(run_before_unload=True)
    again = presenter.open_window(lambda: presenter.press("Open the audience's window"))
    expect(again.panel).to_be_visible()
    expect(button(presenter.page, "Open the audience's window")).to_be_hidden()
    presenter.page.keyboard.press("PageDown")
    again.expect_slide(number + 1)


def test_the_audience_follows_scrolling_and_text_size(audience):
    audience.go("Ready to launch")
    presenter = audience.presenter()
    presenter.press("Edit")
    presenter.bench.run("\n".join(f"print({n})" for n in range(60)))
    for box, text in ((".live-editor", "print(0)"), (".live-screen", "0")):
        seen = audience.panel.locator(box)
        presenter.panel.locator(box).hover()
        for turn, wanted in ((9000, "it.scrollTop > 500"), (-9000, "it.scrollTop === 0")):
            presenter.page.mouse.wheel(0, turn)
            audience.page.wait_for_function(f"it => {wanted}", arg=seen.element_handle())
        expect(seen).to_contain_text(text)
    presenter.press("Larger text")
    expect(audience.bench.code).to_have_css("font-size", "25px")
    expect(audience.bench.screen).to_have_css("font-size", "25px")


def test_in_each_engine_a_click_finds_its_option_and_the_other_window_remembers_it(tab, site, served):
    number = next(n for n, it in enumerate(site.view("loops", "teacher").slides, 1) if it.stage == "predict")
    tab.open(f"{served(site.path('loops', 'teacher'))}#{number}")
    until(lambda: tab.script("return !!document.querySelector('.live-panel')"), "the controls")
    tab.click_at(*until(lambda: tab.script(LAST_OPTION), "the last option"))
    tab.expect("[data-picked=wrong]", "count")
    tab.script("addEventListener('storage', (it) => { document.title += it.newValue })")
    tab.press("p")
    until(lambda: '"joins"' in tab.script("return document.title"), "the presenter view")
    tab.reload()
    tab.expect("[data-picked=wrong]", "count")
    tab.script("open('', 'bespoke-marp-presenter-' + history.state.marpBespokeSyncKey).close()")


def test_a_window_that_reloads_on_the_title_slide_shows_the_timer(audience):
    audience.go("Pocket money")
    presenter = audience.presenter()
    presenter.slide.locator(".minutes").click()
    presenter.page.locator(".live-timer button").first.click()
    presenter.turn_to(1)
    audience.expect_slide(1)
    audience.page.reload()
    expect(audience.page.locator(".live-timer")).to_have_attribute("data-state", "paused")
    expect(audience.page.get_by_role("timer")).to_be_visible()

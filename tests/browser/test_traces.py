import pytest
from playwright.sync_api import expect

from browser.driving import Deck, button
from browser.studying import Study

LESSON = """
title: Traces
steps:
  - investigate: Countdown
    code: |
      x = 2
      while x > 0:
          x = x - 1
          print("at", x)
    trace: {variables: [x, x > 0], given: 1}
  - investigate: Calls
    code: |
      def f(n):
          if n == 1:
              return 1
          return n * f(n - 1)
      print(f(3))
    trace: n
  - investigate: Passes
    code: |
      top = 0
      for n in [4, 1]:
          top = max(top, n)
    trace: {variables: [n, top], line: 3}
  - investigate: Bugs
    code: |
      n = 2
      while n > 0:
          n = n + 1
      print(n + 1)
    bug: [{line: 3, fix: n = n - 1}, {line: 4, fix: print(n)}]
  - investigate: Long
    code: |
      def f(xs, n):
          return xs
      f([0] * 50, 1)
    trace: n
"""
SIGNS = {"right": "+", "wrong": "x"}


@pytest.fixture
def study(page, site):
    return Study(page, site, site.lesson("traces", LESSON))


def write(study, number, rows):
    values = [cell for row in rows.split("  ") for cell in row.split("|")]
    for at, field in enumerate(study.fields(number).all()):
        if (value := "".join(values[at : at + 1])) != field.input_value():
            field.fill(value)
    mark = study.check(study.question(number))
    return mark, "".join(map(SIGNS.get, study.parts(number)))


def test_a_table_is_marked_column_by_column(study):
    as_the_key = "2||True|  3|1||  4|||at 1  2||True|  3|0||  4|||at 0  2||False|"
    assert write(study, 1, as_the_key) == ("right", "+" * 14)
    in_fewer_rows = "2|2|True|  3|1|True|at 1  3|0|False|at 0"
    assert write(study, 1, in_fewer_rows) == ("right", "+" * 11)
    assert write(study, 1, as_the_key.replace("3|1|", "3|7|")) == ("wrong", "++x" + "+" * 10)
    assert write(study, 1, as_the_key.replace("3|1|", "4|1|")) == ("wrong", "++x" + "+" * 11)
    assert write(study, 1, as_the_key.replace("at 1", "at 2")) == ("wrong", "++++x" + "+" * 8)
    assert write(study, 1, "2||True|  3|1||") == ("wrong", "++++")
    expect(study.question(1).locator(".verdict")).to_contain_text("more to find")


def test_calls_and_returns_are_marked(study):
    rows = "5|f( 3 )|3||  4|f(2)|2||  4|f(1)|1||  3|||1|  4||2|2|  4||3|6|  5||||6"
    assert write(study, 2, rows)[0] == "right"
    assert write(study, 2, rows.replace("f(2)", "f(5)"))[1].count("x") == 1
    assert write(study, 5, "3|f(zeros, 1)|1|  2|||zeros")[0] == "right"
    assert write(study, 5, "3|g(zeros, 1)|1|  2|||zeros")[0] == "wrong"


def test_numbered_rows_are_marked_in_their_places(study):
    assert write(study, 3, "4|4  1|4") == ("right", "++++")
    assert write(study, 3, "4|4  1|") == ("right", "+++")
    assert write(study, 3, "4|4  |4") == ("wrong", "++x+")
    assert write(study, 3, "4|4  1|4  1|4") == ("wrong", "++++xx")


def test_each_of_several_bugs_is_marked_in_any_order(study, page):
    def mend(*values):
        for field, value in zip(study.fields(4).all(), values, strict=False):
            (field.select_option if value.isdigit() else field.fill)(value)
        return study.check(study.question(4)), "".join(map(SIGNS.get, study.parts(4)))

    assert mend("4", "print(n)") == ("wrong", "++")
    assert mend("4", "print(n)", "1", "n = 0") == ("wrong", "++x")
    assert mend("4", "print(n)", "4", "print(n)") == ("wrong", "++x")
    assert mend("4", "print(n)", "3", "n = n - 3") == ("wrong", "+++x")
    assert mend("4", "print(n)", "3", "n = n - 1") == ("right", "++++")
    assert mend("4", "print(0 + n)", "3", "n -= 1") == ("works", "++++")
    page.reload()
    expect(study.fields(4).last).to_have_value("n -= 1")
    expect(study.question(4).locator(".verdict")).to_have_attribute("data-mark", "works")


def test_the_stepper_fills_in_the_table_and_draws_the_calls(page, site, axe):
    deck = Deck(page, site, site.lesson("traces", LESSON))
    deck.go("Calls")
    deck.press("Step through")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(deck.panel.locator(".live-count")).to_have_text("Step 4 / 11: calls f(2)")
    expect(deck.panel.locator(".live-filling tbody tr")).to_have_text(["5f(3)3", "4f(2)2", *[""] * 5])
    expect(deck.panel.locator(".live-filling .changed")).to_have_text(["4", "f(2)", "2"])
    diagram = deck.panel.get_by_role("img", name="f(): n = 3. f(): n = 2.")
    expect(diagram).to_be_in_viewport(ratio=1)
    assert diagram.evaluate("it => it.offsetHeight >= it.naturalHeight")
    assert axe(page) == []
    deck.press("Back")
    expect(deck.panel.locator(".live-filling tbody tr")).to_have_text(["5f(3)3", *[""] * 6])
    for _ in range(5):
        deck.press("Next line")
    expect(deck.panel.locator(".live-count")).to_have_text("Step 8 / 11: returns 1")


def test_a_slide_waits_for_every_bug(page, site):
    deck = Deck(page, site, site.lesson("traces", LESSON))
    deck.go("Bugs")
    verdicts = []
    for line in (3, 1, 4):
        deck.slide.locator(f'.line[data-line="{line}"]').click()
        verdicts.append(page.locator(".live-why").get_attribute("data-mark"))
        verdicts.append("more to find" in page.locator(".live-verdict").text_content())
        button(page, "Close").click()
    assert verdicts == ["right", True, "wrong", False, "right", False]

import pytest
from playwright.sync_api import expect

from browser.driving import Bench, button
from browser.studying import Study
from lessonkit.document import blocks as b
from lessonkit.formats.shared.templates import Templates
from lessonkit.formats.shared.view import View
from lessonkit.formats.study import study_html

KINDS = """
title: Kinds
steps:
  - check: One
    ask: Pick <b>.
    options: [</script>, "no"]
    answer: </script>
    why: Because reasons.
    hints: [First nudge., Second nudge.]
    notes: noteMARK
    support: supportMARK
  - check: Several
    ask: Pick two.
    options: [x, y, z]
    answer: [x, z]
  - predict: Typed
    code: print("a\\n b")
  - investigate: Line
    code: |
      a = 1
      print(b)
    error: NameError
    bug: {line: 1, fix: b = 1}
  - investigate: Cells
    code: |
      word = "hi"
      word = "5"
      word = [1, 2]
    trace: {variables: [word]}
  - investigate: Order
    code: |
      a = 2
      b = 3
      print(a * b)
    parsons: {distractors: [b = 4]}
  - modify: Gaps
    code: print(3 * 7, "x")
    gaps: [3 * 7, '"x"']
  - check: Vote
    ask: Which do you like?
    options: [tea, milk]
    answer_from: author
  - make: Task
    tasks:
      - do: Write `double`.
        solution:
          code: |
            def double(n):
                return 2 * n
        tests:
          - {call: double(2), value: 4}
          - {call: double("a"), value: aa}
"""


@pytest.fixture(scope="module")
def kinds(module_page, site):
    return Study(module_page, site, site.lesson("kinds", KINDS))


def letters(study, *lines):
    rows = study.question(6).locator(".order li").all()
    found = {row.locator("pre").text_content(): row.locator(".letter").text_content() for row in rows}
    return [found[line] for line in lines]


@pytest.mark.parametrize("name", ["loops", "mangoes"])
def test_a_whole_lesson_can_be_completed_and_survives_a_reload(page, site, axe, name):
    study = Study(page, site, name)
    questions = [it for it in study.blocks if isinstance(it, b.Question)]
    tasks = [it for it in study.blocks if isinstance(it, b.Task)]
    for question in questions:
        mark = study.answer(question.number)
        if question.response == "words":
            study.question(question.number).get_by_label("My answer says the same").check()
        else:
            assert mark == "right"
    for task in tasks:
        assert study.check(study.task(task.number)) == "wrong"
        solution = next(it for it in task.blocks if isinstance(it, b.Solution))
        assert study.attempt(task.number, solution.blocks[0].source) == "right"
    assert axe(page) == []
    values = """() => [...document.querySelectorAll('input, select, textarea, .task .cm-content')]
        .map(it => [it.value ?? it.textContent, it.checked])"""

    def read():
        for place in page.locator(".editor:visible, .program:visible").all():
            Bench(place).reach()
        return page.evaluate(values)

    before = read()
    page.reload()
    assert read() == before
    expect(page.locator('.verdict[data-mark="right"]')).to_have_count(len(questions) + len(tasks))
    study.expect_count("question", f"{len(questions)} / {len(questions)}")
    study.expect_count("task", f"{len(tasks)} / {len(tasks)}")
    page.set_viewport_size({"width": 320, "height": 600})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_page_holds_no_notes(kinds):
    assert "MARK" not in kinds.page.content()


def test_hints_come_one_at_a_time_and_the_reason_after_an_attempt(kinds):
    card = kinds.question(1)
    expect(card.get_by_role("heading")).to_have_text("Question 1 Pick <b>.")
    for shown in 1, 2:
        button(card, "Show a hint").click()
        expect(card.get_by_text("nudge").filter(visible=True)).to_have_count(shown)
    assert kinds.check(card) == "Give an answer first."
    expect(card.get_by_text("Because reasons.")).to_be_hidden()
    expect(card.get_by_text("Show the answer")).to_be_hidden()
    assert kinds.answer(1, ["B"]) == "wrong"
    expect(card.get_by_text("Because reasons.")).to_be_visible()


@pytest.mark.parametrize(
    ("number", "values", "mark"),
    [
        (1, ["A"], "right"),
        (2, ["A"], "wrong"),
        (2, ["A", "B", "C"], "wrong"),
        (2, ["A", "C"], "right"),
        (3, ["a\nb"], "wrong"),
        (3, ["A\n b"], "wrong"),
        (3, ["\na  \n b\n"], "right"),
        (4, ["2"], "wrong"),
        (4, ["1"], "right"),
        (5, ["hi", '"5"', "[1,2]"], "right"),
        (5, ["'hi'", "5", "[1, 2]"], "wrong"),
        (5, ["'hi'", "'5'", "[12]"], "wrong"),
        (5, ["hi", "'5'", "[0x1, 2,]"], "right"),
        (5, ["hi", "'5'", "[1.0, 2]"], "wrong"),
        (7, ["3*7", "'x'"], "right"),
        (7, ["7 * 3", '"x"'], "works"),
        (7, ["3 * 8", '"x"'], "wrong"),
        (7, ["3 *", ""], "wrong"),
    ],
)
def test_marking(kinds, number, values, mark):
    assert kinds.answer(number, values) == mark


@pytest.mark.parametrize(
    ("lines", "mark"),
    [
        (["a = 2", "b = 3", "print(a * b)"], "right"),
        (["b = 3", "a = 2", "print(a * b)"], "works"),
        (["a = 2", "print(a * b)", "b = 3"], "wrong"),
        (["b = 4", "a = 2", "b = 3", "print(a * b)"], "wrong"),
    ],
)
def test_marking_an_order(kinds, lines, mark):
    assert kinds.answer(6, letters(kinds, *lines)) == mark


def test_a_page_built_without_node_marks_and_keeps_work(page, site, tmp_path):
    spec = """
        title: Bare
        steps:
          - investigate: Cells
            code: |
              x = {1, 2}
              x = 5 / 2
            trace: {variables: [x]}
          - modify: Gaps
            code: print(3 * 7)
            gaps: [3 * 7]
          - make: Task
            tasks: [{do: Change it., starter: print(1)}]
    """
    view = site.view(site.lesson("bare", spec), "study")
    file = tmp_path / "bare" / "study.html"
    file.parent.mkdir()
    file.write_text(study_html(View(view.edition, Templates(None, None))), "utf-8")
    study = Study(page, site, "bare", file)
    assert study.answer(1, ["{2, 1}", "2.50"]) == "right"
    assert study.answer(1, ["[1, 2]", "2.5"]) == "wrong"
    assert study.answer(2, ["3*7"]) == "right"
    code = study.task(1).get_by_role("textbox", name="Python code")
    code.fill("print(2)")
    code.press("Escape")
    expect(button(study.task(1), "Run")).to_be_focused()
    page.reload()
    expect(code).to_have_value("print(2)")


def test_a_vote_is_neither_right_nor_wrong(kinds):
    kinds.question(8).get_by_label("milk").check()
    assert kinds.check(kinds.question(8)) == "Your answer is noted."


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def double(n):\n    return 4", "Your program gave:4"),
        ("def double(n):\n    return str(n) * 2", "Your program gave:'22'"),
        ("", "NameError: name 'double' is not defined"),
        ("while True:\n    try: input()\n    except: pass", "asked for more input"),
    ],
)
def test_a_failed_test_says_what_happened(kinds, source, said):
    assert kinds.attempt(1, source) == "wrong"
    expect(kinds.task(1).locator(".results")).to_contain_text(said)


def test_an_edit_takes_back_a_tasks_mark(kinds):
    assert kinds.attempt(1, "def double(n):\n    return n + n") == "right"
    kinds.expect_count("task", "1 / 1")
    Bench(kinds.task(1)).write("")
    kinds.expect_count("task", "0 / 1")


def test_a_test_of_an_endless_loop_ends(page, site):
    page.clock.install()
    study = Study(page, site, "loops")
    Bench(study.task(1)).run("pass")
    Bench(study.task(1)).write("while True: pass")
    study.task(1).locator(".check").click()
    page.clock.fast_forward(11_000)
    expect(study.task(1).locator(".results")).to_contain_text("took too long")


def test_the_keyboard_alone_reaches_everything(page, site):
    study, keys = Study(page, site, "loops"), page.keyboard

    def tab_to(target):
        for _ in range(150):
            if target.evaluate("it => it === document.activeElement"):
                return
            keys.press("Tab")
        raise AssertionError("Tab never got there")

    tab_to(page.get_by_role("link", name="Ready to launch"))
    keys.press("Enter")
    tab_to(study.fields(1).first)
    keys.press("Space")
    keys.press("Enter")
    expect(study.question(1).locator(".verdict")).to_have_text("Right")
    tab_to(button(study.question(7), "Move down: A"))
    keys.press("Enter")
    keys.press("Enter")
    expect(study.question(7).locator(".order .letter").nth(2)).to_have_text("A")
    tab_to(Bench(study.task(1)).code)
    keys.press("ControlOrMeta+a")
    keys.type("pass")
    keys.press("Escape")
    tab_to(button(page, "Clear my work"))
    assert page.evaluate("Object.keys(localStorage).length") == 3

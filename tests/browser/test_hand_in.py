import re

import pytest
from playwright.sync_api import expect

import printed
from browser.driving import Bench, button
from browser.studying import Study

LESSON = """
title: Handing in
steps:
  - {check: Colour, ask: Which is a colour?, options: [red, dog], answer: red, why: reasonMARK}
  - {investigate: Why, ask: Why do we loop?, answer: It is the modelMARK answer.}
  - modify: Gaps
    code: print("hello")
    gaps: [print]
  - run: Try
    code: print("tried")
  - make: Build
    tasks:
      - do: Write `double`.
        starter: {code: pass}
        solution: {code: "def double(solutionMARK): return 2 * solutionMARK"}
        tests: [{call: double(2), value: 4}]
      - do: Say what you found.
"""
MARKUP = """</script></pre></textarea><!--<img src=x onerror="document.title='ran'"> &amp; é😀"""
ESSAY = "\n".join(f"Sentence {number} of my essay." for number in range(60))
PROGRAM = "\n".join([*(f"# comment {number}" for number in range(200)), "def double(n): return n + n"])
LONG_GAP = "a_name_much_longer_than_its_gap"


@pytest.fixture(scope="module")
def worked(module_page, site):
    study = Study(module_page, site, site.lesson("handing", LESSON))
    assert [study.answer(1, ["B"]), study.answer(1)] == ["wrong", "right"]
    study.answer(2, [f"{MARKUP}\n{ESSAY}"])
    assert study.answer(3, [LONG_GAP]) == "wrong"
    Bench(module_page.locator("section", has_text="tried")).write(f"# {MARKUP}")
    assert study.attempt(1, "def double(n): return 5") == "wrong"
    assert study.attempt(1, PROGRAM) == "right"
    study.notes(2).fill("I found nothing.")
    return study


@pytest.fixture(scope="module")
def file(worked, tmp_path_factory):
    return worked.hand_in(f"Ada {MARKUP}", tmp_path_factory.mktemp("handed") / "work.html")


def on_paper(page):
    pieces = (text for sheet in printed.read(page.pdf()).pages for text, *_ in printed.placed(sheet))
    return printed.squeezed("".join(pieces))


def missing_from(paper):
    wanted = [*ESSAY.split("\n"), *PROGRAM.split("\n"), LONG_GAP, "I found nothing."]
    return [it for it in (*wanted, "Not quite", "Tests passed: 1 / 1") if printed.squeezed(it) not in paper]


def test_the_file_shows_all_the_work_as_text_and_no_answers(page, file, axe):
    page.goto(file.as_uri())
    expect(page.get_by_role("heading", name=f"Ada {MARKUP}")).to_be_visible()
    expect(page.locator(".score li")).to_have_text(["Right 1 / 3", "Answered 3 / 3", "Tasks done 1 / 2"])
    expect(page.get_by_role("row", name="Question 1").get_by_role("cell")).to_have_text(
        ["Colour", "Right", "2", "0"]
    )
    expect(page.get_by_label("red")).to_be_checked()
    expect(page.locator('[data-question="1"] .attempts .as-typed')).to_have_text(["dog", "red"])
    expect(page.locator('[data-task="1"] .attempts li').first).to_contain_text("return 5")
    expect(page.locator(".program")).to_contain_text(f"# {MARKUP}")
    assert page.locator('[data-question="2"] .filled').text_content() == f"{MARKUP}\n{ESSAY}"
    expect(page.locator("img, button, textarea, script:not([type='application/json'])")).to_have_count(0)
    assert re.findall("reasonMARK|modelMARK|solutionMARK", file.read_text("utf-8")) == []
    expect(page.locator(".filled").first).to_have_css("white-space", "pre-wrap")
    assert missing_from(on_paper(page)) == []
    assert axe(page) == []


def test_the_study_page_prints_all_the_work_and_its_verdicts(worked):
    assert missing_from(on_paper(worked.page)) == []


def test_a_name_is_needed(page, site, worked):
    Study(page, site, "handing")
    button(page, "Hand in").click()
    expect(page.get_by_text("Type your name first.")).to_be_visible()
    expect(page.get_by_label("Your name")).to_be_focused()


def test_another_computer_carries_on_from_the_file(page, site, file, tmp_path):
    study = Study(page, site, "handing")
    for _ in range(2):
        assert "is loaded" in study.load(file)
    page.reload()
    expect(page.get_by_label("Your name")).to_have_value(f"Ada {MARKUP}")
    expect(study.fields(2)).to_have_value(f"{MARKUP}\n{ESSAY}")
    expect(study.notes(2)).to_have_value("I found nothing.")
    expect(study.task(1).locator(".verdict")).to_have_text("Tests passed: 1 / 1")
    assert study.parts(3) == ["wrong"]
    study.expect_count("right", "1 / 3")
    expect(page.locator(".versions")).to_have_count(0)
    page.goto(study.hand_in("Ada", tmp_path / "again.html").as_uri())
    expect(page.locator('[data-question="1"] .attempts li')).to_have_count(2)
    assert missing_from(printed.squeezed(page.locator("main").text_content())) == []


@pytest.mark.parametrize("is_newer_here", [True, False])
def test_loading_keeps_the_newer_work_and_offers_the_older(page, site, file, is_newer_here):
    if not is_newer_here:
        page.clock.set_fixed_time("2020-01-01")
    study = Study(page, site, "handing")
    study.notes(2).fill("Written here.")
    study.load(file)
    newer, older = ("Written here.", "I found nothing.")[:: 1 if is_newer_here else -1]
    expect(study.notes(2)).to_have_value(newer)
    expect(study.task(2).locator(".as-typed")).to_have_text(older)
    button(study.task(2), "Use this one").click()
    page.reload()
    expect(study.notes(2)).to_have_value(older)
    expect(study.task(2).locator(".as-typed")).to_have_text(newer)


def test_another_students_file_is_mixed_in_only_if_wanted(page, site, file):
    study = Study(page, site, "handing")
    page.get_by_label("Your name").fill("Bo")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.locator("#work-file").set_input_files(file)
    assert "Ada" in asked.value.message
    study.expect_count("question", "0 / 3")
    page.once("dialog", lambda dialog: dialog.accept())
    study.load(file)
    study.expect_count("question", "3 / 3")
    expect(page.get_by_label("Your name")).to_have_value("Bo")


def test_a_file_that_is_damaged_or_for_another_lesson_changes_nothing(page, site, file, tmp_path):
    whole = file.read_bytes()
    study = Study(page, site, "handing")
    for content, said in [
        (whole[: whole.index(b"Sentence 30")], "is damaged"),
        (whole.replace(b"Sentence 30", b"Sentence 31", 1), "is damaged"),
        (b"", "not a file that Hand in saved"),
        (bytes(range(256)), "not a file that Hand in saved"),
        (site.path("handing", "study").read_bytes(), "not a file that Hand in saved"),
    ]:
        (tmp_path / "bad.html").write_bytes(content)
        assert said in study.load(tmp_path / "bad.html")
    assert "another lesson: Handing in" in Study(page, site, "loops").load(file)
    assert page.evaluate("Object.keys(localStorage)") == []

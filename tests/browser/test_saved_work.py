from playwright.sync_api import expect

from browser.driving import Bench, button
from browser.studying import Study

COLOUR = "  - {check: Colour, ask: Which is a colour?, options: [red, dog], answer: red}\n"
ANIMAL = "  - {check: Animal, ask: Which is an animal?, options: [cat, blue], answer: cat}\n"
TASK = "  - {make: Build, tasks: [{do: Print it., starter: {code: pass}}]}\n"


def study_of(page, site, *steps, name="edited"):
    return Study(page, site, site.lesson(name, "title: Same\nsteps:\n" + "".join(steps)))


def test_work_follows_its_question_through_edits(page, site):
    study = study_of(page, site, COLOUR, TASK)
    assert study.answer(1) == "right"
    Bench(study.task(1)).write("mine = 1")
    moved = COLOUR.replace("red, dog", "dog, red").replace("Colour", "Renamed")
    study = study_of(page, site, ANIMAL, TASK.replace("Print it.", "Print it now."), moved)
    expect(study.question(1).locator(":checked")).to_have_count(0)
    expect(study.question(2).get_by_label("red")).to_be_checked()
    expect(study.question(2).locator(".verdict")).to_have_text("Right")
    Bench(study.task(1)).expect_source("mine = 1")
    study.expect_count("question", "1 / 2")


def test_a_mark_does_not_outlive_its_key(page, site):
    assert study_of(page, site, COLOUR).answer(1) == "right"
    study = study_of(page, site, COLOUR.replace("answer: red", "answer: dog"))
    expect(study.question(1).get_by_label("red")).to_be_checked()
    expect(study.question(1).locator(".verdict")).to_have_text("")
    study.expect_count("question", "0 / 1")


def test_lessons_keep_and_clear_their_own_work(page, site):
    study_of(page, site, COLOUR, name="other").answer(1)
    study = study_of(page, site, COLOUR, TASK)
    study.expect_count("question", "0 / 1")
    study.answer(1)
    Bench(study.task(1)).write("mine = 1")
    page.once("dialog", lambda dialog: dialog.dismiss())
    button(page, "Clear my work").click()
    page.reload()
    study.expect_count("question", "1 / 1")
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Clear my work").click()
    study.expect_count("question", "0 / 1")
    Bench(study.task(1)).expect_source("pass")
    Study(page, site, "other").expect_count("question", "1 / 1")


def test_damaged_work_and_other_formats_do_no_harm(page, site):
    study = study_of(page, site, COLOUR)
    study.answer(1)
    [key] = page.evaluate("Object.keys(localStorage)")
    newer = key.replace(" v1 ", " v2 ")
    page.evaluate("([key, newer]) => { localStorage[key] = '{'; localStorage[newer] = 'kept' }", [key, newer])
    page.reload()
    assert study.answer(1) == "right"
    assert page.evaluate("key => localStorage[key]", newer) == "kept"


def test_the_page_says_when_it_cannot_keep_work(page, site):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })")
    study = study_of(page, site, COLOUR)
    expect(page.get_by_text("not keeping your work")).to_be_in_viewport()
    assert study.answer(1) == "right"

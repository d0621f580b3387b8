import pytest

from lessonkit.formats.plan import plan_pdf, timeline
from printed import bookmarks, filled, read, squeezed, texts

LESSON = """
title: Who pays what?
minutes: 20
goal: work out a fare
prepare: Charge the laptops.
steps:
  - slide: Twin
    minutes: 2
    text: The same.
  - slide: Twin
    text: The same.
  - predict: Two passengers
    minutes: 5
    code: print(2 + 1)
    ask: What is shown?
    options: [2, 3, 4]
    answer: 3
    why: One more than two.
    notes: Collect votes.
  - modify: Fairer fares
    only: handout
    minutes: 10
    tasks:
      - do: Print five.
        hints: [Change the two.]
        solution: print(4 + 1)
      - Print six.
    support: Give the first line.
    extend: Ask for seven.
    stuck:
      - symptom: Nothing appears.
        ask: Did you save?
        fix: Save the file.
"""


def test_the_timeline_has_running_minutes_and_slide_numbers(write, view_of):
    stops = timeline(view_of(write(LESSON)))
    assert [(stop.time, stop.slides, stop.questions, stop.tasks) for stop in stops] == [
        ("", "2", "", ""),
        ("0–2", "3", "", ""),
        ("", "4", "", ""),
        ("2–7", "5–6", "1", ""),
        ("7–17", "", "", "1–2"),
    ]


def test_the_plan_holds_all_that_a_teacher_needs_in_order(write, view_of, bridge):
    pdf = read(bridge.export(plan_pdf(view_of(write(LESSON)))))
    text = "".join(texts(pdf))
    order = [
        "Charge the laptops.", "Timeline", "Slides 5–6", "What is shown?", "Answer B 3", "One more than two.",
        "Collect votes.", "Print five.", "Change the two.", "print(4 + 1)", "Give the first line.",
        "Ask for seven.", "Nothing appears.", "Did you save?", "Save the file.",
    ]  # fmt: skip
    places = [text.index(squeezed(words)) for words in order]
    assert places == sorted(places)
    assert pdf.metadata.title == "Who pays what? – Lesson plan"
    assert ("Timeline 20 min", 0) in list(bookmarks(pdf))


def test_a_bare_lesson_has_a_plan_of_one_page(write, view_of, bridge):
    view = view_of(write("title: T\nsteps:\n  - slide: Only this\n    text: Words.\n"))
    (text,) = texts(read(bridge.export(plan_pdf(view))))
    assert "Onlythis2" in text


@pytest.mark.parametrize("name", ["shapes", "loops", "penguins", "spam", "mangoes"])
def test_no_page_of_the_course_s_plans_is_nearly_empty(request, view_of, bridge, name):
    pdf = read(bridge.export(plan_pdf(view_of(request.config.rootpath / f"lessons/{name}.yaml"))))
    assert min(map(filled, pdf.pages)) > 0.2
    assert all("Teacher’scopy" in page for page in texts(pdf))


def test_the_plan_shows_the_code_that_is_asked_about_and_what_no_slide_shows(write, view_of, bridge):
    lesson = """
        title: T
        steps:
          - slide: Unasked
            code: unasked = 1
          - slide: Earlier
            id: earlier
            code: earlier = 20
          - predict: Later
            uses: earlier
            code: print(earlier + 1)
            ask: What is shown?
          - slide: Homework
            only: handout
            text: Write a test plan.
    """
    (text,) = texts(read(bridge.export(plan_pdf(view_of(write(lesson))))))
    order = [
        "Homework Handout only",
        "earlier = 20",
        "print(earlier + 1)",
        "What is shown?",
        "Write a test plan.",
    ]
    places = [text.index(squeezed(words)) for words in order]
    assert places == sorted(places)
    assert "unasked=1" not in text

from lessonkit.spec.read import read_lesson
from lessonkit.spec.values import prose_in

LESSON = """
title: T
goal: goal
vocabulary:
  term: meaning
snippets:
  base: a = 1
steps:
  - run: title
    notes: notes
    code: a = 1
    id: name
    output: 1
    facts:
      n: a
    ask: ask
    options: [one, two]
    gaps: a
    trace: a
    columns:
      - column
    tasks:
      - do: do
        solution: a = 2
        tests:
          - call: a
"""


def test_prose_comes_in_the_order_of_the_fields_and_holds_no_code(write):
    step = read_lesson(write(LESSON)).steps[0]
    assert list(prose_in(step)) == ["ask", "one", "two", "title", "column", "do", "notes"]


def test_fields_can_be_skipped(write):
    lesson = read_lesson(write(LESSON))
    front = list(prose_in(lesson, skip=("steps", "snippets")))
    assert [(text, text.at.line) for text in front] == [("goal", 2), ("meaning", 4)]

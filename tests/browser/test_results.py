"""What a page says when a run's result is not the lesson's."""

import platform

import pytest

from browser.driving import Deck
from lessonkit.formats.live import deck_extras

LESSON = """
title: Results
steps:
  - predict: Platform
    code: |
      import sys
      print("desk" + "top" if sys.maxsize > 2**32 else "browser")
    answer: desktop
  - run: Failing
    code: |
      import sys
      raise ValueError(sys.maxsize)
    error: ValueError
  - run: Asking
    code: |
      import sys
      name = input("Who? ")
      print(name, name == "Ada" and sys.maxsize)
    input: [Ada]
  - run: Dice
    code: |
      import random
      print(random.random())
  - run: Abridged
    code: for n in range(50): print(n, end="\\t.\\n")
    output: |
      ...
      49      .
  - run: Halving
    id: halving
    code: |
      def half(n):
          return 1 / n
  - run: Using
    uses: [halving]
    code: print(half(2))
"""
DIFFER = "the two Pythons differ"


@pytest.fixture(scope="module")
def deck(module_page, site):
    return Deck(module_page, site, site.lesson("results", LESSON))


def test_the_page_says_that_the_pythons_differ_for_unedited_code_alone(deck):
    shown = deck.run("Platform")
    assert shown.startswith("browser") and DIFFER in shown
    assert f"checked with Python {platform.python_version()}." in shown
    assert deck.bench.run("print('mine')") == "mine"
    assert DIFFER in deck.run("Failing", "error")


def test_results_are_compared_only_after_the_lessons_input(deck):
    for name, differs in ("Ada", True), ("Bo", False):
        deck.go("Asking")
        deck.press("Run")
        deck.bench.answer(name)
        assert (DIFFER in deck.bench.ended()) == differs


@pytest.mark.parametrize("title", ["Dice", "Abridged"])
def test_output_that_varies_or_is_abridged_is_no_difference(deck, title):
    assert DIFFER not in deck.run(title)


def test_a_students_page_is_the_same_whatever_the_withheld_result(site):
    spec = "{title: T, steps: [{predict: P, code: 'import os; print(os.path.getsize(\"n\"))'}], files: [n]}"
    pages = []
    for size in 1, 2:
        view = site.view(site.lesson("sized", spec, {"n": b"x" * size}), "student")
        pages.append(deck_extras(view).partition('id="lessonkit-python"')[0])
    assert pages[0] == pages[1]


def test_a_traceback_names_the_file_of_earlier_code(deck):
    shown = deck.edit("Using").run("half(0)", "error")
    assert 'File "halving.py", line 2, in half\n    return 1 / n' in shown
    deck.bench.press("Reset")


def test_an_edit_reaches_the_programs_that_use_it(deck):
    deck.edit("Halving").write("half = lambda n: n * 10")
    assert deck.run("Using") == "20\nThis ran after your changes to: halving.py"
    deck.edit("Halving").write("half = (")
    assert 'File "halving.py", line 1' in deck.run("Using", "error")
    deck.edit("Halving").write("input()")
    assert "You changed: halving.py" in deck.run("Using", "starved")
    deck.edit("Halving").press("Reset")
    assert deck.run("Using") == "0.5"

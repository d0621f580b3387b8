"""What a class does most, in each browser engine, from a file and from a server."""

import pytest

LESSON = """
title: Engines
steps:
  - run: Greet
    code: |
      name = input("Who? ")
      print("Hello", name)
      while name == "loop":
          pass
    input: [Ada]
  - make: Double
    tasks:
      - do: Print twice the number that is typed.
        starter:
          code: print(0)
        solution:
          code: print(2 * int(input()))
          input: [1]
        tests:
          - {input: [4], output: "4\\n8"}
"""
SCREEN = ".live-bench [role=log]"
TASK = '[data-task="1"]'


@pytest.fixture(params=["file", "server"])
def address(request, site, served):
    def address(audience):
        page = site.path("engines", audience)
        return page.as_uri() if request.param == "file" else served(page)

    return address


@pytest.fixture(scope="module", autouse=True)
def lesson(site):
    site.lesson("engines", LESSON)


def answer(tab, line):
    tab.click(f"{SCREEN} input")
    tab.type(f"{line}\n")


def test_a_deck_runs_asks_and_stops(tab, address):
    tab.open(f"{address('student')}#2")
    tab.click("button", "Run")
    answer(tab, "loop")
    tab.expect(SCREEN, "Hello loop")
    tab.click(".live-bench button", "Stop")
    tab.expect(".live-bench[data-state=stopped]")
    tab.click(".live-bench button", "Run")
    answer(tab, "bo")
    tab.expect(".live-bench[data-state=finished]")
    assert tab.text(SCREEN) == "Who? bo\nHello bo\n"


def test_a_study_page_tests_a_task_and_keeps_the_work(tab, address):
    tab.open(address("study"))
    tab.click(f"{TASK} .check")
    tab.expect(f"{TASK} .verdict[data-mark=wrong]")
    tab.write(TASK, "print(int(input()) * 2)")
    tab.click(f"{TASK} .check")
    tab.expect(f"{TASK} .verdict[data-mark=right]")
    tab.reload()
    tab.expect(f"{TASK} .cm-content", "print(int(input()) * 2)")

"""Work that a released study page saved opens in today's page of the same lesson."""

import io
import os
import shutil
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from browser.driving import Bench
from browser.studying import Study

RELEASE = "8200023"
BUILD = """
import sys
from pathlib import Path

from lessonkit.document.select import select
from lessonkit.lower.check import check_lesson
from lessonkit.render.runtime import runtime_files
from lessonkit.render.study import study_html
from lessonkit.render.templates import Templates
from lessonkit.render.view import View
from lessonkit.run.interpreter import find_interpreter
from lessonkit.run.runner import Runner

lesson, packages, page = map(Path, sys.argv[1:])
with Runner(find_interpreter(None)) as runner:
    report = check_lesson(lesson, runner)
assert report.document, report.problems
page.write_text(study_html(View(select(report.document, "study"), Templates(None, None))), "utf-8")
for name, content in runtime_files(packages).items():
    (page.parent.parent / "runtime" / name).write_bytes(content)
"""
LESSON = """
title: Released
steps:
  - {check: Choice, ask: Which is a colour?, options: [red, dog], answer: red, hints: [Look.]}
  - {check: Several, ask: Pick two., options: [x, y, z], answer: [x, z]}
  - predict: Output
    code: print("child" if int(input("Age? ")) < 16 else "adult")
    input: [12]
  - check: Now proven
    ask: What is `17 // 5`?
    answer: 3
  - predict: Fails
    code: print(1 / 0)
    error: ZeroDivisionError
  - {investigate: Words, ask: Why loop?, answer: To say a thing only once.}
  - investigate: Bug
    code: |
      a = 1
      print(b)
    error: NameError
    bug: {line: 1, fix: b = 1}
  - investigate: Trace
    code: |
      x = 1
      x = 2
    trace: {variables: [x]}
  - investigate: Order
    code: |
      a = 2
      print(a)
    parsons: {distractors: [a = 4]}
  - modify: Gaps
    code: print(3 * 7, "x")
    gaps: [3 * 7, '"x"']
  - investigate: Match
    match: [1 + 1, 2 + 2]
  - investigate: Trace the total
    code: |
      total = 0
      for number in range(2, 6):
          total = total + number
    trace: {variables: [number, total], line: 3}
  - investigate: Trace a call
    code: |
      def double(x):
          return x * 2
      x = 5
      y = double(x + 1)
      print(y)
    trace: [x, y]
  - run: Program
    code: |
      print("mine")  # => mine
  - make: Tasks
    tasks:
      - do: Double it.
        starter: {code: pass}
        solution: {code: "print(2 * int(input('N? ')))", input: [1]}
        tests: [{input: [4], output: "N? 4\\n8"}]
      - {do: Play., starter: {code: "pass  # play"}}
"""
SOLVED = "print(int(input('N? ')) * 2)"
STATE = """() => [...document.querySelectorAll(".question")].map(card => ({
    values: [...card.querySelectorAll(".fields :is(input, select, textarea):not(.mend)")]
        .map(it => [it.value, it.checked]),
    mark: card.querySelector(".verdict").dataset.mark ?? null,
    hints: card.querySelectorAll(".hints p:not([hidden])").length,
    answered: !card.querySelector(".answer").hidden,
}))"""


def build_released(root, lesson, packages, page, folder):
    export = ["git", "archive", "--format=zip", "-0", RELEASE, "build", "templates"]
    archive = subprocess.run(export, cwd=root, capture_output=True, check=True).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    environment = {
        **os.environ,
        "PYTHONPATH": str(folder / "build"),
        "LESSONKIT_CACHE": str(folder / "cache"),
    }
    subprocess.run([sys.executable, "-c", BUILD, lesson, packages, page], env=environment, check=True)


def test_released_work_opens_whole(page, site, packages, tmp_path, request):
    name = site.lesson("released", LESSON)
    file, runtime = tmp_path / "site" / name / "study.html", tmp_path / "site" / "runtime"
    file.parent.mkdir(parents=True)
    runtime.mkdir()
    lesson = site.folder.parent / "specs" / name / f"{name}.yaml"
    build_released(request.config.rootpath, lesson, packages, file, tmp_path / "release")

    study = Study(page, site, name, file)
    study.question(1).get_by_text("Show a hint").click()
    given = {
        2: ["A"],
        3: ["Age? 12\nchild"],
        4: ["3"],
        5: ["It fails"],
        7: ["1"],
        8: ["1", "9"],
        10: ["7 * 3", "'x'"],
        12: ["2", "2", "3", "5", "4", "9", "5", "14"],
        13: ["5", "6", "5", "12"],
    }
    for number in range(1, 14):
        study.answer(number, given.get(number))
    for number in 4, 6:
        study.question(number).get_by_label("My answer says the same").check()
    program = page.locator("section", has=page.get_by_role("heading", name="Program", exact=True))
    codes = [(program, "print('edited')"), (study.task(1), SOLVED), (study.task(2), "played = True")]
    for place, code in codes:
        place.locator(".live-editor textarea").first.fill(code)
    assert study.check(study.task(1)) == "right"
    study.task(2).get_by_label("I have done this task").check()
    before = page.evaluate(STATE)
    assert {it["mark"] for it in before} >= {"right", "works", "wrong"}

    # Today's trace tables have spare rows and further columns, and students write the lines.
    tables = {8: ("1|1|2|9", 16), 12: ("2|2|3|5|4|9|5|14", 16), 13: ("3||5|||||2|||6||||4||5||12", 56)}
    for number, (cells, count) in tables.items():
        before[number - 1]["values"] = [[cell, False] for cell in (cells.split("|") + [""] * count)[:count]]

    shutil.copy(site.path(name, "study"), file)
    shutil.copytree(site.folder / "runtime", runtime, dirs_exist_ok=True)
    for _ in "as it was saved", "after this page has saved over it":
        page.reload()
        study.expect_count("question", "13 / 13")
        study.expect_count("task", "2 / 2")
        assert page.evaluate(STATE) == before
        for place, code in codes:
            Bench(place).expect_source(code)
        expect(page.locator("#left-over")).to_be_hidden()
        study.notes(1).fill("A note.")
        study.notes(2).fill("A note.")

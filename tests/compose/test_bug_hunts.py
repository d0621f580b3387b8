import textwrap

import pytest

from lessonkit.document import blocks as b
from lessonkit.document.inline import plain

THREE = """\
- run: A
  code: |
    total = 1
    i = 0
    while i < 3:
        i = i * 1
        total += i
    print(total / 2
  error: SyntaxError
  bug:
    - {line: 6, fix: print(total / 3), output: 2.0}
    - {line: 1, fix: "total = 0\\nspare = 0"}
    - {line: 4, fix: i = i + 1}
"""
COUNT = "n = 3\nwhile n > 0:\n    n = n + 1"


def hunt(code, line, fix, keys=""):
    bug = f"bug: {{line: {line}, fix: '{fix}'}}"
    return f"- run: A\n  code: |\n{textwrap.indent(code, '    ')}\n  {bug}\n  {keys}"


def test_several_bugs(check):
    [question] = check.blocks(THREE, b.Question)
    answer = question.blocks[-1]
    assert plain(question.blocks[0].text) == "Bugs to find: 3"
    assert answer.key == ("1", "4", "6")
    assert answer.fixes == ("total = 0\nspare = 0", "    i = i + 1", "print(total / 3)")
    assert (answer.blocks[0].highlight, answer.blocks[1].text) == ({0, 1, 4, 6}, "2.0")


@pytest.mark.parametrize(
    ("bug", "words"),
    [
        ("{line: 2, fix: i = 1 - 1}", "same with and without this fix"),
        ("{line: 4, fix: i += 1}", "two fixes"),
        ("{line: 9, fix: i += 1}", "no line 9"),
    ],
)
def test_each_bug_must_matter_and_have_a_line_of_its_own(check, bug, words):
    check.finds(f"{THREE}    - {bug} <<", words)


def test_two_bugs_must_not_undo_each_other(check):
    bugs = "  bug:\n    - {line: 1, fix: a = 2} <<\n    - {line: 2, fix: print(a + 1)}"
    check.finds(f"- run: A\n  code: |\n    a = 1\n    print(a + 2)\n{bugs}", "these fixes")


@pytest.mark.parametrize(
    ("code", "fix", "shown"),
    [
        (COUNT, "n = n - 1", ""),
        (COUNT + "\n    print(n)", "n = n - 1", "4\n5\n6\n7\n8\n..."),
        (COUNT + "\n    import time; time.sleep(0.05)", "n = n - 1", ""),
        ("n = 3\nwhile n > 0:\n    n = n * n", "n = 0", ""),
        ("s = 'a'\nwhile s:\n    s = s + s", "s = 0", ""),
        ("s = [1]\nwhile s:\n    s = s + [1]", "s = 0", ""),
        ("xs = [1]\nfor x in xs:\n    xs.append(x)", "pass", ""),
        ("def f(n):\n    while n:\n        n += 1\ntry:\n    f(1)\nexcept:\n    print('no')", "n -= 1", ""),
        ("n = 1\nwhile n:\n    n = 1\n    try:\n        while n: pass\n    except: pass", "n = 0", ""),
    ],
)
def test_a_loop_that_never_ends_is_found_with_no_clock(check, code, fix, shown):
    report = check.passes(hunt(code, 3, fix))
    assert report.repeatable
    assert report.document.sections[0].blocks[1] == b.Output(
        shown, "Still running, so it was stopped.", of="a"
    )


def test_a_loop_that_never_stops_asking(check):
    code = "word = ''\nwhile word != 'b':\n    input('? ')"
    output, _ = check.blocks(hunt(code, 3, "word = input()", "input: [a, b]"), b.Output)
    assert (output.text, output.error) == ("? a\n? b\n?", "Still asking for input, so it was stopped.")


def test_the_start_of_an_endless_output_can_be_stated(check):
    lesson = hunt(COUNT + "\n    print(n)", 3, "n -= 1", "output: |\n    4\n    ...")
    assert check.blocks(lesson, b.Output)[0].text == "4\n..."


@pytest.mark.parametrize(("fix", "keys"), [("while n < 300_000:", ""), ("while n < 3:", "output: 300001")])
def test_a_long_loop_that_ends_is_not_taken_for_an_endless_one(check, fix, keys):
    lesson = hunt("n = 0\nwhile n <= 300_000:\n    n += 1\nprint(n)", 2, fix, keys)
    assert check.blocks(lesson, b.Output)[0] == b.Output("300001", of="a")


@pytest.mark.parametrize("keys", ["facts: {last: n}", "assert: n > 3", "diagram: memory"])
def test_nothing_rests_on_where_an_endless_loop_was_stopped(check, keys):
    check.finds(hunt(COUNT, 3, "n -= 1", keys) + " <<", "never ends")


def test_an_endless_output_is_no_questions_key(check):
    lesson = hunt(COUNT + "\n    print(n)", 3, "n -= 1", "questions:\n    - ").replace("run:", "predict:")
    asked = "{ask: What happens?, options: [It never stops, It stops], answer: It never stops}"
    check.finds(f"{lesson}{asked} <<", "never ends", "answer_from: author")
    check.passes(lesson + "{ask: What comes first?, answer: 4, answer_from: line 1}")
    check.finds(lesson + "{ask: Q, answer_from: value n} <<", "never ends")


def test_the_mended_output_never_stands_beside_the_broken_code(write, view_of):
    lesson = hunt(COUNT + "\n    print(n)", 3, "n -= 1").replace("run:", "predict:")
    slides = view_of(write(f"title: T\nsteps:\n{lesson}".encode()), "teacher").slides
    shown = [[box.piece for box in slide.body.walk()] for slide in slides]
    [pieces] = [each for each in shown if b.Output("2\n1\n0", of="a_mended") in each]
    assert not any("    n = n + 1" in getattr(piece, "lines", ()) for piece in pieces)


def test_no_code_runs_after_an_endless_loop(check):
    lesson = hunt(COUNT, 3, "n -= 1", "id: a").replace("'}", "'} <<")
    check.finds(lesson + "\n- run: B\n  uses: a\n  code: print(1)", "cannot run after it")


def test_a_drawing_that_never_ends(check):
    code = "import turtle\nn = 0\nwhile n < 4:\n    turtle.forward(50)\n    turtle.left(90)\n    n = 0"
    pictures = check.blocks(hunt(code, 6, "n += 1", "alt: A square"), b.Picture)
    assert [picture.alt for picture in pictures] == ["A square", "What the mended program draws"]

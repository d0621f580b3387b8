import re
import textwrap
from xml.etree import ElementTree

import pytest

from lessonkit.diagrams.flowchart.wrapping import wrapped
from lessonkit.document import blocks as b
from lessonkit.document.select import select
from lessonkit.formats.shared.page.pieces import pieces_of
from prove.checking import blocks_of

UNRUN = "unchecked: a sketch"


def step(code, *keys, stage="run"):
    more = "".join(f"\n  {key}" for key in keys)
    return f"- {stage}: A\n  code: |\n{textwrap.indent(code, '    ')}\n  diagram: flowchart{more}"


def words(picture):
    return [text.text for text in ElementTree.fromstring(picture.data).findall("{*}text")]


def said(check, code, *keys):
    return " ".join(picture.alt for picture in check.blocks(step(code, UNRUN, *keys), b.Picture))


def pictures_for(audience, check, lesson):
    return blocks_of(select(check.passes(lesson).document, audience), b.Picture)


def test_the_alt_text_gives_every_box_and_arrow(check):
    code = 'age = int(input("Age? "))\nwhile age < 0:  # too: low\n    age += 1\nprint("Age", age)'
    assert said(check, code) == (
        "Flowchart. 1: Start. 2: Input age. 3: age < 0? Yes: Go to 4. No: Go to 5. "
        '4: age += 1. Go to 3. 5: Output "Age", age. 6: Stop.'
    )


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ('"""Adds."""\nimport os\npass\nx = 1\ny = 2', "1: Start. 2: x = 1; y = 2. 3: Stop."),
        ("x = [\n    1,  # one\n    2\n]", "2: x = [1, 2]."),
        ('print("""a\nb""")', 'Output """a↵b"""'),
        ("print()", 'Output ""'),
        ('é = "é"; print(é)', '2: é = "é". 3: Output é.'),
        ("x = input().lower()", "2: x = input().lower()."),
        ("if (a or b): exit()", "2: (a or b)? Yes: Go to 3. No: Go to 4. 3: exit(). 4: Stop."),
        ("with open(name) as file:\n    go(file)", "2: with open(name) as file. 3: go(file)."),
        ("def f(a, b=1):\n    return a, b", "Flowchart. 1: f(a, b=1). 2: Return a, b."),
        ("while True:\n    print(1)", "2: Output 1. Go to 2."),
        ("x = 1\nwhile True:\n    x += 1", "2: x = 1. 3: x += 1. Go to 3."),
        (
            "for i in range(9, 0, -3):\n    print(i)",
            "2: i = 9. 3: i > 0? Yes: Go to 4. No: Go to 6. 4: Output i.",
        ),
        ("for i in range(len(a)):\n    a[i] = 0", "i < len(a)?"),
    ],
)
def test_what_the_boxes_say(check, code, text):
    assert text in said(check, code)


@pytest.mark.parametrize(
    ("code", "keys"),
    [
        ("for i in range(3):\n    go()\nprint(i)", ()),
        ("for i in range(3):\n    i = 5", ()),
        ("for i in range(n):\n    n -= 1", ()),
        ("for i in a:\n    for i in range(3):\n        go()\n    print(i)", ()),
        ("for i in range(i):\n    go()", ()),
        ("for i in range(len(a)):\n    a.pop()", ()),
        ("for i in range(roll()):\n    go()", ()),
        ("for i in range(0, 9, step):\n    go()", ()),
        ("def go():\n    global n\n    n = 1\nfor i in range(n):\n    go()", ()),
        (
            "for i in range(3):\n    go()",
            ("ask: What is `i` at the end?", "answer: '2'", "answer_from: author"),
        ),
    ],
)
def test_a_loop_is_not_drawn_with_a_counter_that_would_differ_from_python(check, code, keys):
    assert "Next i in range(" in said(check, code, *keys)


def test_each_kind_of_statement_has_its_symbol(check):
    lesson = "- run: B\n  id: own\n  code: 'def own(): pass'\n" + step(
        "own()\nlen([])\nprint(1)", "uses: own"
    )
    [picture] = check.blocks(lesson, b.Picture)
    shapes = re.findall(r'<(rect|path)([^>]*)/><text[^>]*"middle"[^>]*>([^<]*)', picture.data.decode())
    symbols = {text: (tag, "rx=" in keys, keys.count("M")) for tag, keys, text in shapes}
    assert symbols == {
        "Start": ("rect", True, 0),
        "own()": ("path", False, 2),  # Its two bars.
        "len([])": ("rect", False, 0),
        "Output 1": ("path", False, 1),
        "Stop": ("rect", True, 0),
    }


def test_code_is_broken_where_it_reads_best():
    assert wrapped("year % 400 == 0?", 13) == ("year % 400", "== 0?")
    assert wrapped("Next n in [3, 1, 4, 1, 5]?", 22) == ("Next n in", "[3, 1, 4, 1, 5]?")
    assert wrapped("x" * 50, 16) == ("x" * 40, "x" * 10)


def test_a_long_chart_goes_on_through_connectors(check):
    code = "\n".join(f"print('This is line number {n}')" for n in range(36))
    first, second = check.blocks(step(code), b.Picture)
    assert (words(first)[0], words(first)[-1], words(second)[0]) == ("Start", "A", "A")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\ntry: <<\n    go()\nexcept E:\n    pass", "no symbol for `try`"),
        ("x = 1\nclass A: <<\n    pass", "`class`"),
        ("match x: <<\n    case 1: pass", "`match`"),
        ("def f():\n    yield 1 <<", "`yield`"),
        ("@cache <<\ndef f(): pass", "decorator"),
        ("def f():\n    def g(): pass <<", "inside something else"),
        ("def f():\n    return 1\n    print(2) <<", "can never run"),
        ("x = 1\nif x = 1: <<\n    go()", "syntax error"),
        ("x = 1\nbreak <<", "not in a loop"),
        ("while True: <<\n    pass", "nothing in it"),
        ("x = 1\nx = " + "1234 + " * 300 + "1 <<", "too large to read"),
        ("print(1)\n" * 59 + "print(2) <<", "at most 60 boxes"),
    ],
)
def test_what_cannot_be_drawn_is_an_error_at_its_line(check, code, message):
    check.finds(step(code, UNRUN), message)


@pytest.mark.parametrize(
    ("code", "key", "message"),
    [
        ("import os", UNRUN, "does nothing"),
        ("x = 1\n" * 2000 + "x = 1", UNRUN, "8,000 characters"),
        ("x = 1;", "language: java", "from java"),
    ],
    ids=["empty", "long", "java"],
)
def test_a_fault_of_the_whole_code_stands_at_the_key(check, code, key, message):
    check.finds(step(code, key).replace("flowchart", "flowchart <<"), message)


def test_too_many_slides_are_refused(check):
    code = "\n".join(f"def f{n}():\n    print('{'x' * 38}', '{'y' * 38}')" for n in range(14))
    [problem] = check(step(code, UNRUN)).problems
    assert "fills 6 slides" in problem.message


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("if x @ 3:\n    go()", "<", "is not"),
        ("for n in @(3):\n    go(n)", "range", "a_much_longer_name"),
        ("for n in range(@):\n    go(n)", "3", "9, 1, -2"),
        ("for @ in range(3):\n    go()", "k", "k, m"),
        ("x = 1\n@(x)", "print", "go"),
        ("def own(): pass\nx = 1\n@(x + 2)", "own(1) + go", "print"),
        ("x = @('Name')", "input", "len"),
        ("x = int(input(@))", "'Name'", "prompt + more"),
        ("x = 1\n@\ny = 2", "pass", "print(x, 'a long line of some words')"),
        ("print(@)", "a", "input(), end=''"),
        ("while @:\n    go()", "True", "n < 3"),
        ("def f(@):\n    return 1", "a", "first, second"),
        ("def f():\n    return @", "1", "f() + f()"),
    ],
)
def test_the_students_chart_is_the_same_whatever_the_gap_holds(check, code, one, other):
    lessons = [step(code.replace("@", piece), UNRUN, f'gaps: ["{piece}"]') for piece in (one, other)]
    [first], [second] = (pictures_for("student", check, lesson) for lesson in lessons)
    assert first == second
    assert first.alt.count("______") == first.data.count(b"______") == 1


def test_the_answer_to_gaps_has_the_full_chart(check):
    [answer] = check.blocks(step("for n in range(3):\n    print(n * 7)", "gaps: [range, '7']"), b.Answer)
    [full] = [block for block in answer.blocks if isinstance(block, b.Picture)]
    assert "Next n in range(3)?" in full.alt and "Output n * 7" in full.alt


@pytest.mark.parametrize(
    ("code", "gap"),
    [
        ("while x: <<\n    go()", "while"),
        ("while x:\n    break <<", "break"),
        ("if x:\n    go()\nelse: <<\n    stay()", "else"),
        ("if x:\n    go()\nelif y: <<\n    stay()", "elif y"),
        ("for n in x: <<\n    go()", "in"),
        ("def f():\n    return 1 <<", "return"),
    ],
)
def test_a_gap_that_the_arrows_would_answer_is_refused(check, code, gap):
    check.finds(step(code, UNRUN, f"gaps: [{gap}]"), "give away")


def test_the_chart_of_a_parsons_problem_is_its_answer(check):
    lesson = step("x = 1\nprint(x)", "parsons: yes")
    assert pictures_for("student", check, lesson) == []
    assert len(pictures_for("teacher", check, lesson)) == 1


def test_a_prediction_shows_its_chart_without_the_stated_results(check):
    [picture] = pictures_for("student", check, step("print(600 + 54)  # => 654", stage="predict"))
    assert words(picture) == ["Start", "Output 600 + 54", "Stop"]
    assert "654" not in picture.alt


def test_the_bars_of_a_call_do_not_tell_a_subroutines_hidden_name(check):
    lessons = [
        step(f"def {name}(): pass\ngo()\nstay()", UNRUN, f"gaps: [{{text: {name}, line: 1}}]")
        for name in ("go", "stay")
    ]
    [first], [second] = (pictures_for("student", check, lesson) for lesson in lessons)
    assert first == second


def test_the_words_are_labels_and_stay_text(check, write):
    write("labels:\n  flowchart_next: '{items} <b>{name}{x}'", "lessons/course.yaml")
    [picture] = check.blocks(step("for n in '<{name}&':\n    print(n)"), b.Picture)
    assert "'<{name}&' <b>n{x}" in words(picture)


def charts_on_slides(view):
    return [[box for box in slide.body.walk() if b.is_diagram(box.piece)] for slide in view.slides]


@pytest.mark.parametrize("keys", [(), ("gaps: [Fizz]",), ("parsons: yes",)])
def test_a_tall_chart_keeps_text_of_20_px_under_a_long_title(write, view_of, keys):
    branches = "".join(f"    elif n % {n} == 0:\n        print({n})\n" for n in (3, 5))
    code = f"total = 0\nfor n in [1, 2]:\n    if n > 15:\n        print('Fizz')\n{branches}    total += n"
    lesson = step(code, *keys).replace(": A", ": " + "A title that takes two lines " * 4)
    boxes = [box for own in charts_on_slides(view_of(write(f"title: T\nsteps:\n{lesson}"))) for box in own]
    assert max(box.piece.height for box in boxes) > 450
    assert all(box.height >= box.piece.height for box in boxes)


def test_the_full_chart_takes_the_place_of_the_blank_one(write, view_of, check):
    lesson = step("x = 6\nprint(x * 7)", "gaps: ['7']")
    slides = charts_on_slides(view_of(write(f"title: T\nsteps:\n{lesson}")))
    assert [["___" in box.piece.alt for box in own] for own in slides if own] == [[True], [False]]
    on_paper = repr(pieces_of(check.blocks(lesson, b.Question))[0].pieces)
    assert "Output x * 7" in on_paper and "Output x * ___" not in on_paper


@pytest.mark.parametrize(
    ("lang", "expected"),
    [("fr", {"Début", "Oui"}), ("de", {"Ende", "Nein"}), ("es", {"Inicio", "¿1 < 2?"})],
)
def test_the_words_follow_the_lessons_language(check, lang, expected):
    [picture] = check.blocks(step("if 1 < 2:\n    print(1)") + f"\nlang: {lang}", b.Picture)
    assert expected <= set(words(picture))

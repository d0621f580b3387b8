import textwrap

import pytest

from lessonkit.document import blocks as b
from lessonkit.document.inline import plain
from lessonkit.layout.slides import Listing

LOOP = "total = 0\nfor n in range(1, 3):\n    total += n\nprint(total)"
FACTORIAL = "def f(n):\n    if n == 1:\n        return 1\n    return n * f(n - 1)\nprint(f(3))"
SCOPES = "def double(x):\n    x = x * 2\n    return x\nx = 5\ny = double(x + 1)"


def step(code, trace):
    return f"- run: A\n  code: |\n{textwrap.indent(code, '    ')}\n  trace: {trace}"


def lines(table):
    return ["|".join(map(plain, row)) for row in (table.head, *table.rows)]


def traced(check, code, trace):
    [question] = check.blocks(step(code, trace), b.Question)
    return question.blocks[-2], question.blocks[-1]


@pytest.mark.parametrize(
    ("code", "trace", "table"),
    [
        (LOOP, "[n, total]", "Line|n|total|Output  1||0|  2|1||  3||1|  2|2||  3||3|  4|||3"),
        (LOOP, "{variables: [n, total], line: 3}", "Pass|n|total|Output  1|1|1|  2|2|3|3"),
        (
            FACTORIAL,
            "n",
            "Line|Call|n|Returns|Output  5|f(3)|3||  4|f(2)|2||  4|f(1)|1||"
            "  3|||1|  4||2|2|  4||3|6|  5||||6",
        ),
        (
            SCOPES,
            "[x, y]",
            "Line|Call|x (global)|x (double)|y|Returns  4||5|||  5|double(6)||6||"
            "  2|||12||  3|||||12  5||||12|",
        ),
        (SCOPES, "{variables: x, line: 2}", "Pass|x  1|12"),
        (SCOPES, "{variables: x, line: 5}", "Pass|x  1|5"),
        (
            "xs = 'ab'\nfor i in (0, 1):\n    pass",
            "{variables: [i, 'xs[i]'], line: 3}",
            "Pass|i|xs[i]  1|0|'a'  2|1|'b'",
        ),
        (
            "x = 2\nwhile x > 0:\n    x -= 1",
            "[x, x > 0]",
            "Line|x|x > 0  1|2|  2||True  3|1|  2||True  3|0|  2||False",
        ),
        (
            "def add():\n    global n\n    n += 1\nn = 0\nadd()",
            "n",
            "Line|Call|n  4||0  5|add()|  3||1",
        ),
        ("def f(a):\n    pass\nf(1)\nf(1)", "a", "Line|Call|a  3|f(1)|1  4|f(1)|1"),
        (
            "class A:\n    def __init__(self):\n        self.n = 0\n"
            "    def up(self):\n        self.n += 1\nA().up()",
            "self.n",
            "Line|Call|self.n  6|A()|  3||0  6|up()|0  5||1",
        ),
        ("def f(xs, n):\n    return xs\nf([0] * 50, 1)", "n", "Line|Call|n|Returns  3|f(…, 1)|1|  2|||…"),
        ("n = 1\nprint('*\\n' * 7)", "n", "Line|n  1|1"),
        (
            "class A:\n    def __repr__(self):\n        print('!')\n        return 'A'\na = A()",
            "a",
            "Line|Call|a|Returns|Output  5||A||",
        ),
        ("a = 0\nxs = [a for a in (1, 2)]", "a", "Line|a  1|0"),
    ],
)
def test_the_key(check, code, trace, table):
    assert lines(traced(check, code, trace)[1].blocks[0]) == table.split("  ")


def test_the_blank_table_has_spare_rows_and_nothing_in_them(check):
    blank, answer = traced(check, LOOP, "[n, total]")
    assert lines(blank)[1:] == ["|||"] * 8
    assert answer.key[:8] == ("1", "", "0", "", "2", "1", "", "")
    assert len(answer.key) == 8 * 4
    assert len(traced(check, LOOP.replace("3", "5"), "[n, total]")[0].rows) == 16
    assert len(traced(check, LOOP, "{variables: total, rows: 5}")[0].rows) == 5


def test_given_rows_are_not_the_students_to_write(check):
    blank, answer = traced(check, LOOP, "{variables: total, given: 2, rows: 4}")
    assert [line.replace("\xa0", "_") for line in lines(blank)[1:]] == ["1|0|_", "3|1|_", "||", "||"]
    assert answer.key == ("3", "3", "", "4", "", "3")


def test_the_output_column_leaves_out_prompts_and_typed_lines(check):
    code = "for _ in 'ab':\n    print('go')\n    n = input('N? ')\n    print(n * 2)"
    _, answer = traced(check, code, "{variables: n, line: 3}\n  input: [1, 2]")
    assert lines(answer.blocks[0])[1:] == ["1|'1'|go\n11", "2|'2'|go\n22"]
    assert "N? 1" in answer.blocks[1].text


def test_an_error_is_part_of_the_answer(check):
    _, answer = traced(check, "n = 1\nprint(n)\nn / 0", "n\n  error: ZeroDivisionError")
    assert "ZeroDivisionError" in answer.blocks[1].error


def test_columns_that_were_not_asked_for_give_way_in_a_long_table(check):
    _, answer = traced(check, "for n in range(30):\n    print(n)", "n")
    assert (answer.columns, len(answer.blocks[0].rows)) == (("line", "value"), 30)
    assert answer.blocks[1].text.endswith("29")


def test_the_steps_write_the_whole_key_and_draw_the_calls(check):
    _, answer = traced(check, FACTORIAL, "n")
    assert [step.line for step in answer.moments] == [1, 5, 2, 4, 2, 4, 2, 3, 4, 4, 5]
    written = {(row, column): text for step in answer.moments for row, column, text in step.cells}
    cells = ((row, *cell) for row, each in enumerate(answer.blocks[0].rows) for cell in enumerate(each))
    assert written == {(row, column): plain(cell) for row, column, cell in cells if cell}
    assert answer.moments[7].memory.alt.endswith("f(): n = 3. f(): n = 2. f(): n = 1, returns = 1.")


@pytest.mark.parametrize("code", [LOOP, "total = 0\nxs = list(range(500))"])
def test_the_stepper_lists_variables_where_diagrams_would_not_serve(check, code):
    moments = traced(check, code, "total")[1].moments
    assert [step.memory for step in moments] == [None] * len(moments)
    assert moments[0].variables == (("total", "0"),)


@pytest.mark.parametrize(
    ("code", "trace", "words"),
    [
        (LOOP, "{variables: total, given: 4}", "leaves students none"),
        (LOOP, "{variables: total, rows: 3}", "takes 4 rows"),
        (LOOP, "{variables: total, rows: 41}", "at most 40"),
        (LOOP, "['total +']", "not a variable or an expression"),
        (LOOP, "['total = 1']", "not a variable or an expression"),
        ("xs = [1]", "['xs.pop()']", "could change the run"),
        ("xs = [1]", "['xs[5]']", "never has a value"),
        (
            "from collections import defaultdict\nd = defaultdict(int)\nprint(len(d))",
            "['d[1]']",
            "changes what the code does",
        ),
    ],
)
def test_a_table_that_cannot_be_set_fails_at_its_line(check, code, trace, words):
    check.finds(step(code, trace) + " <<", words)


def test_every_slide_of_a_long_trace_keeps_the_code(write, view_of):
    lesson = "title: T\nsteps:\n" + step(LOOP.replace("3", "15"), "[n, total]")
    slides = [slide for slide in view_of(write(lesson.encode()), "teacher").slides if slide.kind != "cover"]
    rows = {"content": [], "answer": []}
    for slide in slides:
        pieces = [box.piece for box in slide.body.walk()]
        assert any(isinstance(piece, Listing) for piece in pieces)
        rows[slide.kind] += [len(piece.rows) for piece in pieces if isinstance(piece, b.Table)]
    assert len(rows["content"]) == 1
    assert len(rows["answer"]) > 1
    assert sum(rows["answer"]) == 30

import pytest

from lessonkit.run.jobs import Stopped


def table(bench, source, *names, within=(), **keys):
    steps = bench.cell(source, watch=tuple((name, within) for name in names), **keys).steps
    return [
        (
            step.line,
            {name: value for name, value in zip(names, step.values, strict=True) if value},
            step.printed,
        )
        for step in steps
    ]


def test_a_step_holds_the_state_after_its_line(bench):
    assert table(bench, "xs = []\nfor n in (1, 2):\n    xs.append(n)\nprint(xs)", "xs", "n") == [
        (1, {"xs": "[]"}, ""),
        (2, {"xs": "[]", "n": "1"}, ""),
        (3, {"xs": "[1]", "n": "1"}, ""),
        (2, {"xs": "[1]", "n": "2"}, ""),
        (3, {"xs": "[1, 2]", "n": "2"}, ""),
        (2, {"xs": "[1, 2]", "n": "2"}, ""),
        (4, {"xs": "[1, 2]", "n": "2"}, "[1, 2]\n"),
    ]


def test_a_line_is_recorded_when_it_calls_and_when_it_ends(bench):
    source = "x = 1\ndef f():\n    print('in')\n    x = 5\n    return x\nprint(f())"
    assert table(bench, source, "x", within=("f",))[2:] == [
        (6, {}, ""),
        (3, {}, "in\n"),
        (4, {"x": "5"}, ""),
        (5, {"x": "5"}, ""),
        (6, {}, "5\n"),
    ]
    assert [values for _, values, _ in table(bench, source, "x")] == [{"x": "1"}] * 7


@pytest.mark.parametrize(
    ("source", "events"),
    [
        ("def f(a, *b, c=3, **d): return a\nf(1, 2, e=4)", ["f(1, 2, c=3, e=4)", "1"]),
        ("def f():\n    return None\nf()", ["f()", "None"]),
        ("def f():\n    pass\nf()", ["f()"]),
        ("def f():\n    return 1 / 0\nf()", ["f()"]),
        ("def f():\n    yield 1\n    yield 2\nlist(f())", ["f()", "1", "2"]),
        ("class A:\n    def m(self, other): return self\nA().m(A())", ["m(<A>)", "<A>"]),
    ],
)
def test_calls_and_returns(bench, source, events):
    steps = bench.cell(source, watch=()).steps
    assert [text for step in steps for text in (step.call, step.returned) if text] == events


def test_a_name_that_python_has_too_is_empty_until_the_code_assigns_it(bench):
    assert [values for _, values, _ in table(bench, "x = 1\nmax = 2", "max")] == [{}, {"max": "2"}]


def test_a_statement_is_one_step_however_it_is_written(bench):
    source = "xs = [\n    n for n in\n    range(3)\n]\ntotal = sum(\n    map(lambda x: x, xs),\n)"
    assert table(bench, source, "total") == [(1, {}, ""), (5, {"total": "3"}, "")]


def test_a_loop_on_one_line_has_a_step_for_each_round(bench):
    assert [row[2] for row in table(bench, "for n in 'ab': print(n)", "n")][:2] == ["a\n", "b\n"]


def test_typed_input_and_a_failing_line_are_recorded(bench):
    assert table(bench, "a = input('? ')\n1 / 0\nb = 1", "a", input=("x",)) == [
        (1, {"a": "'x'"}, "? x\n"),
        (2, {"a": "'x'"}, ""),
    ]


def test_a_long_trace_is_stopped(bench):
    assert bench.run("for n in range(10**9):\n    pass", watch=()).stopped == Stopped(
        "steps", "main.py", 2, "1000"
    )

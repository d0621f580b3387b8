from lessonkit.run.jobs import Stopped


def table(bench, source, *watch, **keys):
    return [(s.line, dict(s.variables), s.printed) for s in bench.cell(source, watch=watch, **keys).steps]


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


def test_a_call_ends_after_the_functions_own_lines(bench):
    source = "x = 1\ndef f():\n    print('in')\n    x = 5\n    return x\nprint(f())"
    assert table(bench, source, "x")[2:] == [
        (3, {}, "in\n"),
        (4, {"x": "5"}, ""),
        (5, {"x": "5"}, ""),
        (6, {"x": "1"}, "5\n"),
    ]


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

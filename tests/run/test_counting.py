import re
import textwrap
from dataclasses import replace

import pytest

# Each line of code ends with how often it runs.
PROGRAMS = {
    "for": """
        total = 0  # 1

        for n in range(3):  # 4
            # A comment.
            total += n  # 3
        for n in []:  # 1
            print(n)  # 0
    """,
    "while": """
        n = 0  # 1
        while True:  # 4
            n += 1  # 4
            if n == 1:  # 4
                continue  # 1
            elif n == 4:  # 3
                break  # 1
            else:  # 2

                pass  # 2
        while n:  # 5
            n -= 1  # 4
        else:  # 1
            if n:  # 1
                print(n)  # 0
    """,
    "nested": """
        for a in 'ab':  # 3
            for b in 'xyz':  # 8
                continue  # 6
            else:  # 2
                continue  # 2
    """,
    "spread": """
        for _ in 'ab':  # 3
            xs = [  # 2
                n for n in range(9)  # 2
                if n  # 2
            ]  # 2
            ys = sorted(xs, key=lambda x: -x)  # 2
            if (xs and  # 2
                    ys):  # 2
                pass  # 2
    """,
    "one line": """
        a = 1; b = 2  # 1
        for n in 'ab': print(n)  # 3
        if a: print(a)  # 1
        else: print(b)  # 0
        def f(): return 1  # 3
        f() + f()  # 1
    """,
    "functions": """
        'The module.'
        from __future__ import annotations  # 1
        import enum, functools  # 1
        @functools.cache  # 1
        def f(n):  # 1
            'Counts down.'
            if n:  # 4
                return f(n - 1)  # 3
            return 0  # 1
        class A(enum.Enum):  # 1
            X = 1  # 1
        print(f(3), f.__doc__, __doc__, list(A), sorted(globals()))  # 1
    """,
    "errors": """
        for n in (0, 1, 2):  # 4
            try:  # 3
                with open('f', 'w'):  # 3
                    1 / n  # 3
            except ZeroDivisionError:  # 1
                pass  # 1
            else:  # 2
                pass  # 2
            finally:  # 3
                pass  # 3
        for n in 5:  # 1
            pass  # 0
    """,
    "match": """
        for n in (1, 2, 3):  # 4
            match n:  # 3
                case 1:  # 1
                    pass  # 1
                case _:  # 2
                    pass  # 2
    """,
    "long": """
        for n in range(100_000):  # 100001
            pass  # 100000
    """,
}


def stated_counts(source):
    lines = textwrap.dedent(source).lstrip("\n").split("\n")
    found = [(number, re.search(r"# (\d+)$", line)) for number, line in enumerate(lines, 1)]
    return tuple((number, int(count[1])) for number, count in found if count)


@pytest.mark.parametrize("name", PROGRAMS)
def test_lines_are_counted_as_a_teacher_would_and_nothing_else_changes(bench, name):
    counted = bench.cell(PROGRAMS[name], count_lines=True, echo=True)
    assert counted.line_counts == stated_counts(PROGRAMS[name])
    assert replace(counted, line_counts=()) == bench.cell(PROGRAMS[name], echo=True)


@pytest.mark.parametrize("name", ["for", "while", "spread", "one line", "errors"])
def test_counting_adds_no_row_to_a_trace(bench, name):
    plain = bench.cell(PROGRAMS[name], watch=(("n", ()),))
    assert bench.cell(PROGRAMS[name], watch=(("n", ()),), count_lines=True).steps == plain.steps


def test_calls_by_expressions_are_not_counted(bench):
    cell = bench.cell("def f():\n    pass", count_lines=True, expressions=("f()",))
    assert cell.line_counts == ((1, 1), (2, 0))


@pytest.mark.parametrize("source", ["if", "continue", "return 1"])
def test_code_that_does_not_compile_fails_as_ever(bench, source):
    assert bench.cell(source, count_lines=True).raised == bench.cell(source).raised

import pytest

from lessonkit.document import blocks as b

TASK = """
    - make: A
      tasks:
        - do: Double it.
          starter: |
            def double(x):
                return {start}
            print(double(input("? ")))
          solution: |
            def double(x):
                return x * 2
            print(double(input("? ")))
          tests:
            - input: ab{mark}
              output: {output}
            - call: {call}
              input: c
              value: {value}
"""
TRUE = {"start": "x", "mark": "", "output": '"? ab\\nabab"', "call": "double('5')", "value": '"55"'}


def test_tests_pass_on_the_solution_and_fail_on_the_starter(check):
    [task] = check.blocks(TASK.format(**TRUE), b.Task)
    assert task.tests == (b.TestCase(("ab",), "? ab\nabab"), b.TestCase(("c",), None, "double('5')", "'55'"))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"output": "abab <<"}, "test's output"),
        ({"value": "55 <<"}, "test's value"),
        ({"call": "triple(1) <<"}, "NameError"),
        ({"output": "... <<"}, "any program passes"),
        ({"start": "x + x", "mark": " <<"}, "starter already passes"),
    ],
)
def test_a_false_test_fails_at_its_line(check, change, words):
    check.finds(TASK.format(**TRUE | change), words)


def test_tests_need_a_solution_and_something_to_compare(check):
    task = "- make: A\n  tasks:\n    - do: It\n"
    check.finds(task + "      tests:\n        - output: 1 <<", "nothing proves")
    check.finds(task + "      solution: x = 1\n      tests:\n        - call: x <<", "both `call` and `value`")
    check.finds(task + "      solution: x = 1\n      starter: x = 1 <<", "same as the solution")
    check.finds(task + "      solution: x = y <<\n      tests:\n        - output: 1", "NameError")


def test_what_a_call_prints(check):
    task = "- make: A\n  tasks:\n    - do: It\n      solution: 'def greet(name): print(name * 2)'\n"
    task += "      tests:\n        - call: greet('Al')\n          output: "
    check.passes(task + "AlAl")
    check.finds(task + "Al <<", "+ AlAl")

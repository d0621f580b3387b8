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
    assert task.tests == (
        b.TestCase(("ab",), "? ab\nabab", printed="abab"),
        b.TestCase(("c",), None, "double('5')", "'55'"),
    )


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
    check.finds(task + "Al <<", "real:   AlAl")


GUESS = """
    - make: A
      tasks:
        - do: It
          solution: |
            import random
            secret = random.randint(1, 10)
            while int(input("Guess: ")) != secret:
                print("No")
            print("Correct!")
          tests:
            - {TEST}
"""


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("input: [3, 7], random: 11, says: correct", "randint(1, 10)"),
        ("input: [3, 7, 9], random: 7, says: correct", "never reads the input `9`"),
        ("input: [3, 7], random: 7, says: [correct, no]", "does not say `no`"),
        ("input: [3, 7], random: 7, never: no", "says `No`"),
        ("input: [3, 7], random: 7, says: guess", "Apart from its prompts"),
        ("input: [3, 7], random: 7, says: '!'", "no word or number"),
        ("input: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], says: correct", "`random`"),
    ],
)
def test_the_solution_is_held_to_each_key(check, keys, words):
    check.passes(GUESS.replace("TEST", "input: [3, 7], random: 7, says: [no, correct], never: sorry"))
    lesson = GUESS.replace("{TEST}", "{input: 7, random: 7, says: correct}\n            - {TEST} <<")
    check.finds(lesson.replace("TEST", keys), words)


DOUBLE = "- make: A\n  tasks:\n    - do: It\n      solution: |\n"
DOUBLE += "        def f(n): return n * 2\n        print(f(2))\n"


def test_a_wrong_program_must_fail_a_test(check):
    lesson = (
        DOUBLE
        + "      wrong:\n        - 'def f(n): return n ** 2'{}\n      tests: [{{call: f({}), value: {}}}]"
    )
    check.passes(lesson.format("", 3, 6))
    check.finds(lesson.format(" <<", 2, 4), "passes every test")
    check.finds(DOUBLE + "      wrong: x = 1 <<", "no tests")


def test_printing_the_expected_text_must_not_pass(check):
    check.finds(DOUBLE + "      tests: [{output: 4}] <<", "only prints", "needs: def")
    check.passes(DOUBLE + "      tests: [{output: 4}]\n      needs: def")


@pytest.mark.parametrize(("need", "words"), [("while", "does not use `while`"), ("a loop", "neither")])
def test_the_solution_has_what_it_needs(check, need, words):
    check.finds(DOUBLE + f"      needs: {need} <<", words)


def test_the_solution_is_held_to_its_output_exactly_and_to_a_float_nearly(check):
    lesson = "- make: A\n  tasks:\n    - do: It\n      solution: x = 3 * 1.2; print(x)\n      tests:\n"
    check.passes(lesson + "        - {call: x, value: 3.6}")
    check.finds(lesson + "        - {output: 3.6} <<", "3.5999999999999996")

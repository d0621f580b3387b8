"""Students' programs, marked by the run_tests.py that they are given."""

import shutil

import pytest

from compose.test_files import pack, run  # noqa: F401
from lessonkit.document.select import select

# ruff: noqa: F811

PASSWORD = """
    - make: A
      tasks:
        - do: It
          solution: |
            while len(input("Password: ")) < 8:
                print("Too short")
            print("Accepted")
          tests:
            - {input: abcdefgh, output: "Password: abcdefgh\\nAccepted"}
            - {input: [abc, abcdefgh], output: "...\\nToo short\\nPassword: abcdefgh\\nAccepted"}
"""
ONE_TASK = "- make: A\n  tasks:\n    - do: It\n"


def mark(folder, program, *arguments):
    (folder / "code/task_1.py").write_text(program, "utf-8")
    return run(folder / "code/run_tests.py", *arguments)[1]


@pytest.mark.parametrize(
    "ask",
    [
        "input('Enter one: ')",
        "input()",
        "print('Well?', end=' ') or input()",
        "print('Well?') or input('> ')",
    ],
)
def test_prompts_never_count(pack, ask):
    assert "2 / 2" in mark(
        pack(PASSWORD), f"while len({ask}) < 8:\n    print('Too short')\nprint('Accepted')"
    )


def test_a_failure_says_what_was_typed_looked_for_and_printed(pack):
    folder = pack(PASSWORD)
    assert "0 / 2" in (said := mark(folder, "print('Too short')\nprint('Accepted')"))
    assert "ended before it had read" in said
    said = mark(folder, "input('? ')\nprint('Acepted')")
    lines = [
        "The test typed:",
        "  abcdefgh",
        "It looked for:",
        "  Accepted",
        "    ^",
        "Your program printed:",
    ]
    assert "".join(f"     {line}\n" for line in lines) in said
    assert "asked for more input" in mark(folder, "while True:\n    try: input()\n    except: pass")


def test_a_closing_pause_is_no_fault(pack):
    program = "while len(input()) < 8:\n    print('Too short')\nprint('Accepted')\ninput('Press Enter')"
    assert "2 / 2" in mark(pack(PASSWORD), program)


def test_random_values_are_fixed(pack):
    folder = pack(
        ONE_TASK + "      solution: import random; print(random.randint(1, 6), random.choice('HT'))\n"
        "      tests: [{random: [4, T], says: [4, T]}]"
    )
    assert "1 / 1" in mark(folder, "from random import *\nprint('Die', randrange(1, 7), choice(['h', 't']))")
    assert "randint(1, 3)" in mark(folder, "import random\nprint(random.randint(1, 3), 'T')")


def test_a_call_is_tested_whatever_the_program_asks_or_tries_out(pack):
    folder = pack(
        ONE_TASK + "      solution: 'def f(n): print(n * 2)'\n      tests: [{call: f(2), output: 4}]"
    )
    for program in (
        "def f(n): print(n + n)\nf(5)\nf(int(input()))",
        "def ask():\n    while True:\n        try: return int(input())\n        except: pass\n"
        "def f(n): print(n * 2)\nf(ask())",
        "n = int(input())\nTWO = 2\ndef f(n): print(n * TWO)",
    ):
        assert "1 / 1" in mark(folder, program)


def test_each_test_starts_in_a_fresh_folder(pack, write):
    write("old", "lessons/log.txt")
    solution = """      solution: open("out.txt", "w").write(open("log.txt").read())\n"""
    folder = pack(
        ONE_TASK + solution + """      tests: [{call: open("out.txt").read(), value: old}]\nfiles: log.txt"""
    )
    for name in "log.txt", "out.txt":
        (folder / "code" / name).write_text("old" if name == "out.txt" else "spoilt")
    assert "0 / 1" in mark(folder, "")
    assert "1 / 1" in mark(folder, "import shutil; shutil.copy('log.txt', 'out.txt')")


def test_needs_is_about_the_students_own_code(pack):
    folder = pack(
        ONE_TASK + "      starter: {uses: a, code: print(3)}\n      solution: 'for n in [3]: print(n)'\n"
        "      needs: for\n      tests: [{output: 3}]\nsnippets: {a: 'for n in []: pass'}"
    )
    assert "1 / 2" in run(folder / "code/run_tests.py")[1]
    assert "2 / 2" in run(folder / "solutions/run_tests.py")[1]


def test_a_hidden_test_is_the_teachers(pack, check):
    lesson = (
        ONE_TASK + "      solution: load = 13 * 71\n      tests:\n        - {call: load > 0, value: True}\n"
    )
    lesson += "        - {call: load, value: 923, hidden: yes}"
    document = check.passes(lesson).document
    assert "923" in repr(select(document, "study").sections)
    assert "923" not in repr(select(document, "student"))
    folder = pack(lesson)
    assert "teacher runs: 1\nTests passed: 1 / 1" in mark(folder, "load = 5")
    assert "1 / 2" in run(folder / "solutions/run_tests.py", folder / "code/task_1.py")[1]


def test_two_lessons_in_one_folder(pack):
    folder = pack(ONE_TASK + "      solution: print(1)\n      tests: [{output: 1}]")
    shutil.copy(folder / "code/lesson.tests.json", other := folder / "code/other.tests.json")
    other.write_text(other.read_text().replace('"lesson"', '"other"'))
    assert "Another lesson in this folder" in mark(folder, "print(1)")
    other.write_text(other.read_text().replace("task_1.py", "more.py"))
    assert mark(folder, "print(1)").count("Tests passed") == 2
    assert mark(folder, "print(1)", "lesson").endswith("Tests passed: 1 / 1\n")

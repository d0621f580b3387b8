import pytest

from lessonkit.document.select import select

# Each program spells its secret in two halves where it is output, and whole where it is code.
PRINT = 'print("SEC" + "RET")'
STEPS = {
    "predict": f"- predict: A\n  id: a\n  code: |\n    {PRINT}  # => SECRET\n"
    "- run: B\n  uses: a\n  code: print(1)",
    "asked": f"- check: A\n  code: {PRINT}\n  ask: Q\n  answer_from: output",
    "traceback": f"- predict: A\n  id: a\n  code: |\n    def f(x):\n        {PRINT[:-1]}, *x)  # => SECRET\n"
    "    f([])\n- run: B\n  uses: a\n  code: f(1)\n  error: TypeError",
    "column": f"- predict: A\n  columns:\n    - code: |\n        {PRINT}  # => SECRET",
    "fence": f"- predict: A\n  text: |\n    ```python\n    {PRINT}  # => SECRET\n    ```\n"
    "    ```output\n    SECRET\n    ```",
    "session": "- predict: A\n  text: |\n    ```pycon\n    >>> 'SEC' + 'RET'\n    'SECRET'\n    ```",
    "open question": f"- run: A\n  code: {PRINT}\n  ask: What is the output of this program?",
    "quiz": f"- exit: A\n  code: {PRINT}\n  ask: Et alors ?\n  options: [bien, mal]\n  answer: bien",
    "quiz columns": f"- check: A\n  columns: [{{code: '{PRINT}'}}]\n  ask: Q\n  answer: SECRET",
    "starter": f"- predict: A\n  code: {PRINT}\n- make: B\n  tasks:\n  - do: It\n    starter: |\n"
    f"      {PRINT}  # => SECRET",
    "author": f"- check: A\n  code: {PRINT}\n  ask: Q\n  answer: Secret!\n  answer_from: author",
    "sentence": f"- run: A\n  code: {PRINT}\n  ask: Q\n  answer: It shows the word SECRET",
    "run again": f"- predict: A\n  code: {PRINT}\n- run: B\n  code: {PRINT}\n  output: SECRET",
    "run with more": f"- predict: A\n  code: {PRINT}\n- run: B\n  uses: a\n  code: |\n    # Again\n"
    f"    {PRINT}  # => SECRET\n    print(1)\nsnippets: {{a: print(2)}}",
    "gaps": "- run: A\n  code: SECRET = 1 / 0\n  error: ZeroDivisionError\n  gaps: SECRET\n  tasks: Go on\n"
    "- run: B\n  code: print(1)",
    "bug": "- run: A\n  code: x = y\n  error: NameError\n  bug: {line: 1, fix: SECRET = 1}",
    "trace": '- run: A\n  code: x = "SEC" + "RET"; print(x)\n  trace: x',
    "solution": "- make: A\n  tasks:\n    - do: It\n      solution: {id: SECRET, code: x = 'SECRET'}\n"
    "      tests: [{call: len(x), value: 6}]",
    "notes": "- run: A\n  ask: Q\n  answer: SECRET\n  why: SECRET\n  notes: SECRET\n  support: SECRET\n"
    "  stuck: {symptom: SECRET, code: SECRET = 1}\nprepare: SECRET\nsnippets: {a: SECRET = 1}",
}


@pytest.mark.parametrize("notebook", ["no", "yes"])
@pytest.mark.parametrize("name", STEPS)
def test_students_get_no_answer(check, name, notebook):
    document = check.passes(f"{STEPS[name]}\nnotebook: {notebook}").document
    assert "SECRET" in repr(select(document, "teacher"))
    assert "SECRET" not in repr(select(document, "student"))


@pytest.mark.parametrize(
    "secret",
    [
        "gaps: x\n  id: secret\n  code: x = 1",
        "parsons: yes\n  id: secret\n  code: |\n    x = 1\n    y = x",
        "tasks:\n    - do: It\n      solution: {id: secret, code: x = 1}",
        "stuck: {symptom: S, id: secret, code: x = 1}",
    ],
)
@pytest.mark.parametrize("name", ["secret", "between"])
def test_students_code_may_not_use_an_answer(check, secret, name):
    rest = f"\n- run: B\n  code: print(x)\n  uses: {name} <<\n"
    rest += "snippets:\n  between: {uses: secret, code: z = 1}"
    check.finds(f"- run: A\n  {secret}{rest}", "students would get")


def test_a_later_cell_cannot_lean_on_one_that_students_lack(check):
    check.finds(
        "- run: A\n  code: x = 1\n  gaps: x\n- run: B\n  code: x <<\nnotebook: yes", "`gaps` or `parsons`"
    )


ASKED = "\n  code: print(6 * 7)\n  ask: What is printed?\n  answer: 42"


@pytest.mark.parametrize(
    "lesson",
    [
        "- predict: A\n  text: This prints 42." + ASKED,
        "- predict: La réponse est 42" + ASKED,
        "- predict: A\n  code: |\n    print(6 * 7)  # donne 42\n  ask: Q\n  answer: 42",
        "- predict: A\n  text: |\n    Look:\n    ```\n    42\n    ```" + ASKED,
        "- predict: A\n  text: Think of {{ n }} things\n  facts: {n: 6 * 7}" + ASKED,
        "- run: A\n  code: print(6 * 7)\n- predict: B" + ASKED,
        '- predict: A\n  code: |\n    print(4*3)  # 12\n    print(4*4)  # 16\n  ask: Q\n  answer: "12\\n16"',
        "- check: A\n  code: print(6 * 3)\n  questions: [{ask: Q, answer: 18}, {ask: Why 18?}]",
        "- slide: A\n  text: |\n    ```py\n    print(6 * 7)  # => 42\n    ```\n- check: B" + ASKED,
        "- predict: A\n  text: We got 6 of 7 today\n  code: print(6, 'of', 7)\n  ask: Q\n  answer: 6 of 7",
        "- run: A\n  code: x = 1\n- run: B\n  gaps: x\n  code: x = 1",
        "- run: A\n  code: x = 1\n  tasks:\n    - do: It\n      solution: x = 1",
    ],
)
def test_an_answer_that_can_be_read_first_is_a_warning(check, lesson):
    check.finds(lesson + " <<", severity="warning")


@pytest.mark.parametrize(
    "lesson",
    [
        "- predict: A\n  text: It prints 421 lines, or does it?\n  notes: It prints 42." + ASKED,
        "- predict: A\n  text: A Gentoo is large.\n  code: print('Gentoo')\n  ask: Q\n  answer: Gentoo",
        "- predict: A" + ASKED + "\n- run: B\n  code: print(6 * 7)",
        "- check: A\n  code: print(1)\n  ask: If 1 becomes 2, what does it print?\n  answer: 2"
        "\n  answer_from: author",
        "- check: A\n  ask: A list or a tuple?\n  options: [list, tuple]\n  answer: list",
    ],
)
def test_no_false_alarm(check, lesson):
    check.passes(lesson)


def test_the_same_line_with_another_result_is_no_answer(check):
    steps = (
        "- {run: A, code: x = 1}\n- {predict: B, code: x}\n- {run: C, code: x = 6 * 7}\n- {run: D, code: x}"
    )
    assert "text='42'" in repr(select(check.passes(steps + "\nnotebook: yes").document, "student"))


@pytest.mark.parametrize("later", ["code: |", "tasks:\n  - do: It\n    starter: |"])
def test_a_puzzle_that_is_shown_whole_later_is_a_warning(check, later):
    code = "\n      x = 1\n      print(x)"
    check.finds(
        f"- run: A\n  parsons: yes\n  code: | <<{code}\n- run: B\n  {later}{code}", severity="warning"
    )


def test_a_result_is_left_out_of_an_earlier_step_too(check):
    lesson = f"- run: A\n  code: {PRINT}\n- check: B\n  code: {PRINT}\n  ask: Q\n  answer: SECRET <<"
    assert "SECRET" not in repr(select(check.finds(lesson, severity="warning").document, "student"))


def test_an_explanation_keeps_the_output_that_it_is_about(check):
    lesson = f"- investigate: A\n  code: {PRINT}\n  ask: Why?\n  answer: The two strings are joined"
    assert "SECRET" in repr(select(check.passes(lesson).document, "student"))


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("match: [{term: loop, means: Code that repeats.}, {term: list, means: items}]", ["string", "int"]),
        ("ask: What is code that repeats?\n  options: [loop, string]\n  answer: loop", ["int"]),
        ("ask: What is a loop?\n  answer: code that repeats", ["string", "int"]),
        ("ask: Which is `while`?\n  options: [loop, string]\n  answer: loop", ["loop", "string", "int"]),
    ],
)
def test_key_words_that_are_answers_are_for_the_teacher(check, step, left):
    words = "vocabulary: {loop: code that repeats, string: some text, int: a whole number}"
    document = check.passes(f"- check: A\n  {step}\n{words}").document

    def terms(audience):
        sections = [each for each in select(document, audience).sections if each.stage == "vocabulary"]
        return [row[0][0].text for section in sections for row in section.blocks[0].rows]

    assert terms("student") == left
    assert sorted(terms("teacher")) == ["int", "loop", "string"]

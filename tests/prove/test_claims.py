import platform

import pytest

ADD = """
    - run: A
      code: |
        total = 2 + 3
        print(total)  # => {comment}
        int("x")
      output: {output}
      error: {error}
      facts:
        total: {fact}
      assert:
        - {assertion}
"""
TRUE = {
    "comment": "5  # a remark",
    "output": "5",
    "error": "ValueError",
    "fact": "total",
    "assertion": "total == 5",
}


def test_true_claims_are_proven(check):
    report = check.passes(ADD.format(**TRUE))
    assert [(claim.kind, claim.at.line, claim.status) for claim in report.claims] == [
        ("comment", 6, "proven"),
        ("output", 8, "proven"),
        ("error", 9, "proven"),
        ("fact", 11, "proven"),
        ("assert", 13, "proven"),
    ]


@pytest.mark.parametrize(
    ("key", "false", "words"),
    [
        ("comment", "6", "prints `5`, not `6`"),
        ("output", "6", "stated: 6\nreal:   5"),
        ("output", "...", "true of any program"),
        ("error", "TypeError", "type is not as stated"),
        ("error", "Exception", "type is not as stated"),
        ("error", '"ValueError: bad"', platform.python_version()),
        ("fact", "totl", "NameError"),
        ("assertion", "total > 5", "compares 5 with 5"),
        ("assertion", "total == 6, 'why'", "counts as true"),
        ("assertion", "total.bit_length", "counts as true"),
        ("assertion", "list(n > 0 for n in range(2))", "counts as true"),
        ("assertion", "1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_false_claim_fails_at_its_line(check, key, false, words):
    report = check.finds(ADD.format(**TRUE | {key: false + " <<"}), words)
    assert [claim.problems for claim in report.claims if claim.status == "failed"] == [report.problems]


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("print(1", "SyntaxError"),
        ("x", "NameError: name 'x' is not defined"),
        ("prnt", "NameError: name 'prnt' is not defined. Did you mean: 'print'?"),
        ("import json; json.loads('')", "json.decoder.JSONDecodeError"),
        ("import json; json.loads('')", "JSONDecodeError"),
    ],
)
def test_ways_to_state_an_error(check, code, error):
    check.passes(f'- run: A\n  code: {code}\n  error: "{error}"')


def test_an_error_that_does_not_happen(check):
    assert not check.finds("- run: A\n  code: print(1)\n  error: TypeError <<", "runs to its end").updates


def test_an_unstated_error_shows_the_lessons_lines_and_nothing_follows_from_it(check):
    lesson = """
        - run: A
          id: first
          code: |
            def half(n):
                return n / 0 <<
            print(half(2))
          output: 1
          facts: {one: half(2)}
        - predict: B {{ one }}
          uses: [first]
          code: print(half(4))
          ask: What?
          answer: "{{ one }}"
          assert: half(4) == 2
    """
    report = check.finds(lesson, "ZeroDivisionError", "add `error: ZeroDivisionError`")
    assert f'File "{check.path}", line 8' in report.problems[0].detail
    assert "cells.py" not in report.problems[0].detail
    assert not report.updates


@pytest.mark.parametrize(
    ("code", "claim", "cause"),
    [
        ("import random; print(random.random())", "output: 0.5", "randomness"),
        ("import random; x = random.randint(1, 2)", "assert: x == 1", "randomness"),
        ("print(set('abcdef'))", "output: a", "set"),
        ("print(object())", "output: a", "address"),
        ("import datetime; x = datetime.date.today().year", "facts: {year: x}", "clock"),
        ("import random; raise KeyError(random.random())", "error: 'KeyError: 1'", "randomness"),
    ],
)
def test_a_claim_that_varies_names_the_cause(check, code, claim, cause):
    report = check.finds(f"- run: A\n  code: {code}\n  {claim} <<", "differs from run to run", cause)
    assert not report.updates
    assert report.repeatable is (cause != "clock")


def test_what_does_not_vary_can_be_stated(check):
    check.passes("""
        - run: A
          code: |
            import random
            print("start")
            print(random.random())
            random.seed(1)
            print(random.randint(1, 1000))  # => 138
          output: |
            start
            ...
            138
    """)


def test_updates_keep_the_authors_form(check):
    report = check("""
        - run: A
          code: |
            for n in range(9):
                print("line", n)
            {}["k"]
          output: |
            line 1
            ...
            line 9
          error: TypeError
        - predict: B
          code: "{}['k']"
          error: "KeyError: k"
          ask: Which?
          answer: TypeError
          answer_from: error
          text: |
            ```python
            print(1)
            ```
            ```output
            2
            ```
    """)
    assert {(update.at.line, update.value) for update in report.updates} == {
        (8, "line 0\n...\nline 8"),
        (12, "KeyError"),
        (15, "KeyError: 'k'"),
    }


def test_a_shared_value_is_not_updated_for_one_program_alone(check):
    report = check("- run: A\n  code: print(1)\n  output: &o 1\n- run: B\n  code: print(2)\n  output: *o")
    assert report.problems
    assert not report.updates


def test_comments_belong_to_their_own_line(check):
    check.passes('''
        - run: A
          code: |
            def greet():
                print("Hi")
            greet()  # => Hi
            print("# => no claim")
            print(
                "#1"
            )  #=> #1
            """
            # => nor this
            """
            1 / 0  # => ZeroDivisionError
          error: ZeroDivisionError
    ''')
    check.finds(
        """
        - run: A
          code: |
            x = 5  # => 5 <<
            for n in range(2):
                print(x)  # => 5 <<
            if False:
                print(1)  # => 1 <<
            print(2)  # => 5 <<
        """,
        "prints nothing",
        "prints 2 lines",
    )


def test_input_is_echoed_and_all_of_it_must_be_read(check):
    lesson = '- run: A\n  code: print(input("Name? ") * 2)\n  output: "Name? Al\\nAlAl"\n  input:\n    - Al\n'
    check.passes(lesson)
    check.finds("- run: A\n  code: input()\n  input: |\n    Al\n    Bo <<", "the input `Bo`")
    check.finds(lesson + "    - Bo <<", "never reads the input `Bo`")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("while True: pass", "too long"),
        ("while True: print('x' * 999)", "printed too much"),
        ("input('Age? ')", "more input"),
        ("import os; os._exit(0)", "abruptly"),
    ],
)
def test_code_that_runs_away(check, line, words):
    report = check(f"- run: A\n  code: |\n    {line}\n  output: 1\nlimits: {{seconds: 1}}")
    [problem] = report.problems
    assert problem.at.line in (4, 5)
    assert words in problem.message
    assert report.repeatable is (words not in ("too long", "abruptly"))


def test_code_pasted_from_a_web_page(check):
    check.passes("- run: A\n  code: |\n    if True:\n    \xa0\xa0print(1)\n  output: 1")
    check.finds("- run: A\n  code: |\n    x = 1\n    print(“hi”) <<", "Curly quotes")


@pytest.mark.parametrize(
    "claim", ["output: 1", "error: KeyError", "facts: {a: b}", "assert: x", "input: 1", "uses: a"]
)
@pytest.mark.parametrize(
    "code", ["code: x\n  unchecked: a part", "code: x\n  language: java", "text: No code"]
)
def test_no_claim_is_ignored(check, code, claim):
    check.finds(f"- run: A\n  {code}\n  {claim} <<", "would be ignored")


@pytest.mark.parametrize("why", ["unchecked: a part", "language: ruby"])
def test_code_that_is_not_run(check, why):
    [claim] = check.passes(f"- run: A\n  {why}\n  code: what(").claims
    assert claim.status == "unchecked"
    check.finds(f"- run: A\n  {why}\n  code: |\n    print(1)  # => 1 <<", "cannot be proven")


def test_a_fact_has_one_usable_name(check):
    check.finds(
        "- run: A\n  code: x = 1\n  facts: {a: x}\n- run: B\n  code: x = 2\n  facts: {a: x} <<", "already"
    )
    check.finds("- run: A\n  code: x = 1\n  facts: {a b: x} <<", "cannot be a fact's name")


def test_stuck_code_proves_its_symptom(check):
    lesson = "- run: A\n  stuck:\n    - symptom: A crash\n      code: 1 + 'a'\n      error: "
    check.passes(lesson + "TypeError")
    check.finds(lesson + "ValueError <<")


def test_indentation_that_yaml_took_off_is_named(check):
    check.finds("- run: A\n  code: print('  *')\n  output: | <<\n      *", "indentation indicator `|2`")


def test_a_fact_may_not_change_what_later_cells_print(check):
    lesson = "- run: A\n  code: s = [1, 2]\n  facts:\n    top: {}\n- {{run: B, code: len(s)}}\nnotebook: yes"
    check.passes(lesson.format("max(s)"))
    check.finds(lesson.format("s.pop() <<"), "changes what the code at line 7 does")


def test_the_word_false_proves_nothing(check):
    check.finds("- run: A\n  code: x = 5\n  assert: str(x == 6) <<", "a string")


def test_a_backspace_moves_back_as_in_a_terminal(check):
    check.passes('- run: A\n  code: print("\\b10%\\b\\b\\b2")\n  output: 20%')


@pytest.mark.parametrize(("code", "updates"), [("word = 1", []), ("print()", []), ("print(1)", ["1"])])
def test_an_update_never_blanks_an_output(code, updates, check):
    report = check(f"- make: Aim\n  code: {code}\n  output: reward")
    assert [update.value for update in report.updates] == updates
    assert "does not print the stated output" in report.problems[0].message

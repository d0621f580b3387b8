import pytest

STEP = """
    - predict: A
      code: print(1); print("two")
      ask: What?
      answer_from: {source}
      answer: {answer}
"""


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        ("output", '"1\\ntwo"', "1"),
        ("line 1", "1", "1.0"),
        ("line 2", "two", "Two"),
        ("line 2", '"`two`"', "..."),
    ],
)
def test_an_answer_is_proven(check, source, true, false):
    report = check.passes(STEP.format(source=source, answer=true))
    assert [claim.status for claim in report.claims if claim.kind == "answer"] == ["proven"]
    assert not check.finds(STEP.format(source=source, answer=false + " <<"), "the answer is").updates


def test_predict_proves_by_default_and_other_stages_do_not(check):
    check.finds("- predict: A\n  code: print(1)\n  ask: Well?\n  answer: 2 <<")
    check.passes("- check: A\n  code: print(1)\n  ask: Well?\n  answer: 2")


def test_an_error_as_the_answer(check):
    lesson = (
        "- predict: A\n  code: 1 + 'a'\n  error: TypeError\n  ask: Which?\n  answer_from: error\n  answer: "
    )
    check.passes(lesson + "TypeError")
    check.finds(lesson + "ValueError <<")
    check.finds(lesson + 'TypeError\n  options:\n    - TypeError\n    - "TypeError: unsupported operand '
                "type(s) for +: 'int' and 'str'\" <<", "true as well")  # fmt: skip


@pytest.mark.parametrize(
    ("source", "words"),
    [("line 3", "no line 3"), ("error", "runs to its end"), ("ouput", "`output`?"), ("line 0", "")],
)
def test_a_source_that_gives_nothing(check, source, words):
    check.finds(STEP.format(source=source + " <<", answer="1"), words)


def test_several_answers_are_lines_of_the_output(check):
    lesson = "- predict: A\n  code: print(1); print(2); print(3)\n  ask: Which?\n  options: {}\n  answer: {}"
    check.passes(lesson.format("[1, 2, 4]", "[1, 2]"))
    check.finds(lesson.format("[1, 2, 4]", "[1, 4] <<"))
    check.finds(lesson.format("[1, 2, 3] <<", "[1, 2]"), "`3` is true as well")


def test_a_varying_answer(check):
    check.finds(
        "- predict: A\n  code: import random; print(random.randint(1, 2))\n  ask: What?\n  answer: 1 <<",
        "randomness",
    )


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("ask: Q\n  options: [a, b]\n  answer: B <<", "not one of the options"),
        ('ask: Q\n  answer: 5\n  options:\n    - 5\n    - "5" <<', "'\"5\"'"),
        ("ask: Q\n  options: [a, b] <<", "no `answer`"),
        ("ask: Q\n  answer: a\n  options: [a] <<", "from 2"),
        ("answer: a <<", "belongs to a question"),
        ("why: a <<", "belongs to a question"),
        ("questions:\n    - answer: a <<", "belongs to a question"),
        ("ask: Q\n  answer: a\n  answer_from: output <<", "runs no code"),
        ("code: x\n  unchecked: part\n  ask: Q\n  answer_from: line 1 <<", "runs no code"),
        ('ask: Q\n  options: ["`{{ x }}`", b]\n  answer: c <<', "not one of the options"),
    ],
)
def test_faults_in_a_question(check, keys, words):
    check.finds(f"- check: A\n  {keys}", words)


def test_a_prediction_needs_code_that_runs(check):
    check.finds("- predict: A\n  ask: Q\n  answer: a <<", "answer_from: author")


def test_lines_to_write_are_all_the_output_in_order(check):
    step = "- predict: A\n  code: print(1); print(2); print(3)\n  answer:\n"
    check.passes(step + "    - 1\n    - 2\n    - 3")
    check.finds(step + "    - 1 <<\n    - 3", "the output is")
    check.finds(step + "    - 3 <<\n    - 2\n    - 1", "the output is")


def test_code_that_only_fails_has_its_error_as_the_prediction(check):
    step = "- predict: A\n  code: 1 + 'a'\n  error: TypeError\n  options: [1a, TypeError]\n  answer: "
    check.passes(step + "TypeError")
    check.finds(step + "1a <<", "the error is `TypeError`")

import pytest

from lessonkit.importer.convert import import_markdown
from lessonkit.importer.fences import program_in
from lessonkit.problems import LessonError


def deck(*programs):
    return "\n\n".join(
        f"## Part {chr(65 + n % 26)}\n\n```python\n{code}\n```" for n, code in enumerate(programs)
    )


def stating(code, result, title="Part"):
    return f"## {title}\n\n```python\n{code}\n```\n\n```\n{result}\n```\n"


@pytest.mark.parametrize("form", ["{:>2}  {}", "{:<3}{}", "{} {}", "{}: {}", "{:02}| {}", "{}. {}"])
def test_typed_line_numbers_are_dropped(form):
    lines = ["for n in [1]:", "    x = n", "", *["x += 1"] * 6, "if x:", "    print(x)"]
    assert program_in("\n".join(form.format(n, line) for n, line in enumerate(lines, 1))) == "\n".join(lines)


@pytest.mark.parametrize("code", ["1 + 1", "1 + 1\n2 + 2", "1.5\n2.5"])
def test_sums_are_not_line_numbers(code):
    assert program_in(code) == code


def test_a_false_output_stays_as_stated_and_is_listed(imported):
    result = imported(stating("print(2 * 3)", "7"), false=True)
    assert result.errors == ["output: 7"]
    assert [warning.at.line for warning in result.warnings] == [7]


def test_a_traceback_is_output_and_an_error(imported):
    shown = (
        'go\nTraceback (most recent call last):\n  File "a.py", line 2\nZeroDivisionError: division by zero'
    )
    (step,) = imported(stating("print('go')\n1 / 0", shown)).steps
    assert (step["output"], step["error"]) == ("go", "ZeroDivisionError: division by zero")


def test_an_error_that_is_caught_and_printed_is_output(imported):
    code = "try:\n    1 / 0\nexcept ZeroDivisionError:\n    print('ValueError: no')"
    assert imported(stating(code, "ValueError: no")).steps[0]["output"] == "ValueError: no"


def test_the_aim_of_a_task_is_no_claim_about_its_starter(imported):
    (step,) = imported(stating("print(1)", "100", "Modify")).steps
    assert "output" not in step
    assert "100" in step["text"]


def test_typed_input_is_read_from_the_transcript(imported):
    code = "while (n := int(input('Guess: '))) != 7:\n    print('No')\nprint('Yes', input())"
    assert imported(stating(code, "Guess: 3\nNo\nGuess: 7\nAl\nYes Al")).steps[0]["input"] == ["3", "7", "Al"]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("input('Age? ')", "typed input"),
        ("if x:", "Error"),
        ("import no_such_package", "ModuleNotFoundError"),
        ("open('gone.csv')", "FileNotFoundError"),
        ("while True: print('again' * 99)", "without end"),
        ("print(lost)  # => 1", "NameError"),
    ],
)
def test_code_that_cannot_run_is_unchecked_with_the_reason(code, reason, imported):
    result = imported(stating(code, "shown words"))
    assert reason in result.steps[0]["unchecked"]
    assert "shown words" in result.seen_by("student")
    assert reason in result.warnings[0].message


def test_programs_use_only_what_they_need(imported):
    steps = imported(
        deck("RATE = 1\ndef pay(h):\n    return h * RATE", "y = 1", "RATE = 5", "print(pay(2))  # => 10")
    ).steps
    assert steps[3]["uses"] == ["part_a", "part_c"]
    assert "id" not in steps[1]


@pytest.mark.parametrize(
    "programs",
    [
        ("x = 1", "x = x + 1", "x += 1", "print(x)  # => 3"),
        ("xs = []", "def add():\n    xs.append(1)", "add()", "print(xs)  # => [1]"),
        ("from math import *", "print(floor(2.5))  # => 2"),
        ("with open('a.txt', 'w') as f:\n    f.write('hi')", "print(open('a.txt').read())  # => hi"),
        ("x = 1", "x = missing", "print(x)  # => 1"),
    ],
)
def test_state_carries_from_one_fence_to_the_next(programs, imported):
    last = imported(deck(*programs)).steps[-1]
    assert "unchecked" not in last
    assert "# =>" in last["code"]


def test_an_intended_name_error_is_not_mended(imported):
    result = imported(deck("x = 1") + "\n\n" + stating("print(x)", "NameError: name 'x' is not defined"))
    assert "uses" not in result.steps[1]


def test_a_long_chain_is_a_notebook_and_each_cell_runs_once(write, tmp_path, runner, monkeypatch, imported):
    source = write(deck("n = 0", *(f"n += 1\nprint(n)  # => {n}" for n in range(1, 60))), "long.md")
    cells, run = [], runner.run
    with monkeypatch.context() as patch:
        patch.setattr(
            runner, "run", lambda jobs: cells.extend(c for job in jobs for c in job.cells) or run(jobs)
        )
        import_markdown(source, tmp_path / "long.yaml", runner)
    assert len(cells) == 60
    assert imported(source).lesson["notebook"] == "yes"


def test_values_shown_by_comments_are_printed_or_no_longer_claimed(imported):
    (step,) = imported(deck("x = 2  # => 2\nx * 3  # => 6\n'a' * x  # => 'aa'\nprint(x)\n# => 2")).steps
    assert (
        step["code"]
        == "x = 2  # -> 2\nprint(x * 3)  # => 6\nprint(repr('a' * x))  # => 'aa'\nprint(x)  # => 2\n"
    )


def test_own_modules_are_files_and_packages_are_required(imported, write):
    write("TAX = 2\n", "old/rates.py")
    write("secret\n", "old/key.txt")
    lesson = imported(deck("import rates, yaml\nprint(rates.TAX, 'key.txt')")).lesson
    assert (lesson["files"], lesson["requires"]) == (["rates.py"], ["PyYAML"])


def test_an_output_may_go_on_in_a_second_fence(imported):
    (step,) = imported(stating("print(1)\nprint(2)", "1\n```\n\n```\n2")).steps
    assert (step["output"], "text" in step) == ("1\n2\n", False)


def test_a_notebook_does_not_echo_what_the_deck_did_not_show(imported):
    chain = deck("n = 0", *["n += 1"] * 12) + "\n\n"
    lesson = imported(chain + stating("input(f'{n}? ')", "12? yes")).lesson
    assert (lesson["notebook"], lesson["steps"][-1]["code"]) == ("yes", "_ = input(f'{n}? ')\n")


def test_a_result_that_only_an_earlier_definition_gives_stays_false(imported):
    deck = "## A\n```py\nx = 1\n```\n## B\n```py\nx = 2\n```\n## C\n```py\nprint(x)\n```\n```\n1\n```\n"
    result = imported(deck, false=True)
    assert result.errors == ["output: 1"]
    assert "latest `x`. If you mean the one in the fence on line 2," in result.warnings[0].detail


@pytest.mark.parametrize("rest", ["", "\n## Answer\n\nOne\n"])
def test_a_fence_that_is_never_closed(imported, rest):
    with pytest.raises(LessonError, match=r"deck.md:3:1: error: this fence is never closed"):
        imported(f"## A\n\n```python\nprint(1)\n{rest}")


def test_prose_does_not_turn_into_a_table(imported):
    assert "three" in imported("## A\n\nx </div> | a | b |\n|---|---|\n| 1 | 2 | three\n").seen_by("student")

import pytest

from lessonkit.problems import LessonError


def deck(*programs):
    return "\n\n".join(
        f"## Part {chr(65 + n % 26)}\n\n```python\n{code}\n```" for n, code in enumerate(programs)
    )


def stating(code, result, title="Part"):
    return f"## {title}\n\n```python\n{code}\n```\n\n```\n{result}\n```\n"


def test_a_false_output_stays_as_stated(imported):
    result = imported(stating("print(2 * 3)", "7"), false=True)
    assert result.errors == ["output: 7"]


def test_a_traceback_is_output_and_an_error(imported):
    shown = (
        'go\nTraceback (most recent call last):\n  File "a.py", line 2\nZeroDivisionError: division by zero'
    )
    (step,) = imported(stating("print('go')\n1 / 0", shown)).steps
    assert (step["output"], step["error"]) == ("go", "ZeroDivisionError: division by zero")


def test_the_aim_of_a_task_is_no_claim_about_its_starter(imported):
    (step,) = imported(stating("print(1)", "100", "Modify")).steps
    assert "output" not in step
    assert "100" in step["text"]


@pytest.mark.parametrize(
    "programs",
    [
        ("x = 1", "x = x + 1", "x += 1", "print(x)  # => 3"),
        ("xs = []", "def add():\n    xs.append(1)", "add()", "print(xs)  # => [1]"),
    ],
)
def test_state_carries_from_one_fence_to_the_next(programs, imported):
    last = imported(deck(*programs)).steps[-1]
    assert "unchecked" not in last
    assert "# =>" in last["code"]


def test_own_modules_are_files_and_packages_are_required(imported, write):
    write("TAX = 2\n", "old/rates.py")
    write("secret\n", "old/key.txt")
    lesson = imported(deck("import rates, yaml\nprint(rates.TAX, 'key.txt')")).lesson
    assert (lesson["files"], lesson["requires"]) == (["rates.py"], ["PyYAML"])


@pytest.mark.parametrize("rest", ["", "\n## Answer\n\nOne\n"])
def test_a_fence_that_is_never_closed(imported, rest):
    with pytest.raises(LessonError, match=r"deck.md:3:1: error: this fence is never closed"):
        imported(f"## A\n\n```python\nprint(1)\n{rest}")


def test_prose_does_not_turn_into_a_table(imported):
    assert "three" in imported("## A\n\nx </div> | a | b |\n|---|---|\n| 1 | 2 | three\n").seen_by("student")


@pytest.mark.parametrize("code", ["input('Age? ')", "if x:", "import no_such_package", "open('gone.csv')"])
def test_code_that_fails_is_kept_for_check_to_find(code, imported):
    assert imported(deck(code), false=True).steps == [{"slide": "Part A", "code": code + "\n"}]

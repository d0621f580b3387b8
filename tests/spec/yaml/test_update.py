import codecs

import pytest

from lessonkit.problems import LessonError, Position
from lessonkit.spec.read import read_lesson
from lessonkit.spec.yaml.update import apply_updates

HEAD = "# mine\ntitle:   Café\nsteps:\n  - run: One\n"


def update(path, text):
    return apply_updates(path, [(read_lesson(path).steps[0].output.at, text)])


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        ("1  # aside", "2", "2  # aside"),
        ("1 # aside", "two", "two  # aside"),
        ("1  # aside", "a\nb", "|-  # aside\n      a\n      b"),
        ("[1, 2]", "[1, 3]", "'[1, 3]'"),
        ("NameError: x", "NameError: y", "'NameError: y'"),
        ('"old"', "new", '"new"'),
        ("old", "'hi'", "\"'hi'\""),
        ("|  # aside\n      a\n\n      b", "c\nd\n", "|  # aside\n      c\n      d"),
        ("|\n      a\n      # b", "c", "|\n      c"),
        ("|\n      a", "  *\n ***\n", "|2\n        *\n       ***"),
        ("old", "", "''"),
    ],
)
@pytest.mark.parametrize("tail", ["", "\n", "\n\n    # next\n    notes: x  \n"])
def test_only_the_value_changes(write, old, text, new, tail):
    path = write(f"{HEAD}    output: {old}{tail}".encode())
    update(path, text)
    assert path.read_bytes().decode() == f"{HEAD}    output: {new}{tail}"
    assert read_lesson(path).steps[0].output in (text, f"{text}\n")


@pytest.mark.parametrize("old", ["output:", "output:\n      old", "output:\n      |\n      old"])
def test_values_that_are_not_on_their_keys_line(write, old):
    path = write(f"{HEAD}    {old}\n    notes: x\n")
    update(path, "a\nb")
    step = read_lesson(path).steps[0]
    assert (step.output.rstrip(), step.notes) == ("a\nb", "x")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_the_encoding_and_line_ends_stay(write, mark, encoding):
    def saved(value):
        return mark + f"{HEAD}    output: {value}\n    notes: é\n".replace("\n", "\r\n").encode(encoding)

    path = write(saved("old"))
    diff = update(path, "ü\nb\n")
    assert path.read_bytes() == saved("|\n      ü\n      b")
    assert "\n-    output: old\n+    output: |\n+      ü\n" in diff
    assert [each.name for each in path.parent.iterdir()] == [path.name]


def test_several_values_and_braces(write):
    path = write(f"{HEAD}    output: 1\n  - {{run: Two, output: 2, error: A}}\n")
    one, two = read_lesson(path).steps
    apply_updates(path, [(one.output.at, "a\nb"), (two.output.at, "c, d\ne"), (two.error.at, "B: }")])
    one, two = read_lesson(path).steps
    assert (one.output, two.output, two.error) == ("a\nb", "c, d\ne", "B: }")


@pytest.mark.parametrize(
    ("steps", "text", "words"),
    [
        ("  - run: A\n    output: &o 1\n  - run: B\n    output: *o\n", "2", "anchor"),
        ("  - &s\n    run: A\n    output: 1\n  - <<: *s\n", "2", "anchor"),
        ("  - run: A\n    output: 1\n", "\x1b[0m", "control character"),
    ],
)
def test_what_cannot_be_done_safely_is_left_alone(write, steps, text, words):
    path = write(f"title: T\nsteps:\n{steps}")
    with pytest.raises(LessonError, match=words):
        update(path, text)
    assert path.read_text() == f"title: T\nsteps:\n{steps}"


def test_a_file_that_has_changed(write):
    path = write(f"{HEAD}    output: 1\n")
    with pytest.raises(LessonError, match="changed"):
        apply_updates(path, [(Position(str(path), 9, 1), "2")])

import pytest

from lessonkit.formats.shared.templates import Templates
from lessonkit.formats.shared.view import View
from lessonkit.formats.slides import slides_md
from lessonkit.problems import LessonError
from support.decks import edition, section


def deck_with(write, theme):
    file = write(theme, "templates/slides/theme.css.j2")
    return slides_md(View(edition(section(title="Hello")), Templates(file.parents[1], None)))


def test_one_file_is_overridden_and_the_rest_are_ours(write):
    deck = deck_with(write, "\ufeffh2 { color: {{ style.accent }}; }\n".encode())
    assert "<style>\nh2 { color: #1d4e89; }\n</style>" in deck and "## Hello" in deck


@pytest.mark.parametrize(
    ("second_line", "message"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ stlye.accent }}", "'stlye' is undefined"),
        ("{{ md.__globals__.keys() }}", "unsafe"),
        ("{{ style.labels.clear() }}", "unsafe"),
        ("{% include '../../secret.txt' %}", "no template"),
        ("{{ 1 / 0 }}", "division by zero"),
    ],
)
def test_errors_are_at_the_templates_line(write, second_line, message):
    with pytest.raises(LessonError) as raised:
        deck_with(write, f"p {{}}\n{second_line}\n")
    (problem,) = raised.value.problems
    assert problem.at.file.endswith("theme.css.j2") and problem.at.line == 2
    assert message in problem.message


def test_another_encoding_names_its_file(write):
    with pytest.raises(LessonError, match=r"theme\.css\.j2:1:1: .* UTF-8"):
        deck_with(write, "/* é */".encode("cp1252"))

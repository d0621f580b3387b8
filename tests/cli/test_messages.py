import io

import pytest

from lessonkit.cli.messages import print_problems
from lessonkit.problems import NOWHERE, Position, Problem
from lessonkit.spec.excerpt import excerpt


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def colour_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def printed(problem, kind=io.StringIO):
    print_problems([problem], stream := kind())
    return stream.getvalue()


def test_place_then_line_then_detail(write):
    path = write("title: T\noutput: 3\n")
    assert printed(Problem(Position(str(path), 2, 9), "Wrong.", "- 3\n+ 4")).split("\n") == [
        f"{path}:2:9: error: Wrong.",
        "   2 | output: 3",
        "     |         ^",
        "       - 3",
        "       + 4",
        "",
        "",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("before", "width"), [("数据: ", 6), ("e\u0301: ", 3), ("\ta: ", 7), ("🐧 ", 3), ("a" * 500, 63)]
)
def test_the_caret_is_under_the_value(write, encoding, before, width):
    path = write(f"first\r\n{before}X{'z' * 30}\r\n".encode(encoding))
    line, caret = excerpt(Problem(Position(str(path), 2, len(before) + 1), "")).split("\n")
    assert caret == "     | " + " " * width + "^"
    assert line.endswith("X" + "z" * 30)


def test_no_excerpt_without_a_line(write):
    path = write("a\n")
    places = [NOWHERE, Position(str(path), 9), Position(str(path.parent)), Position(f"{path}.gone")]
    assert [excerpt(Problem(at, "")) for at in places] == [""] * 4


def test_colour_on_a_terminal_only(monkeypatch):
    problem = Problem(Position("l.yaml"), "word " * 50 + "[red]", "- 3\n+ 4", "warning")
    coloured = printed(problem, Terminal)
    assert "\x1b[32m       + 4" in coloured
    assert "\x1b[31m       - 3" in coloured
    assert problem.message in coloured
    monkeypatch.setenv("NO_COLOR", "1")
    assert printed(problem, Terminal) == printed(problem)
    assert "\x1b" not in printed(problem)


def test_an_authors_text_cannot_steer_the_terminal(write):
    path = write("a: \x1b[2J\x9b\u202e\n")
    text = printed(Problem(Position(str(path)), "one\ntwo\x1b]0;x\x07", "\r\x1b[1A"))
    assert text.replace("\n", "").isprintable()
    assert text.split("\n")[0].endswith(r"one\ntwo\x1b]0;x\x07")


def test_a_stream_that_cannot_show_a_character():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    print_problems([Problem(Position("l.yaml"), "a → b")], stream)
    assert b"a \\u2192 b" in stream.buffer.getvalue()

import ast
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonkit.claims.output import refreshed
from lessonkit.portable import compare
from lessonkit.portable.compare import same_output, same_value, screen_lines, terminal_lines, tidy


@pytest.mark.parametrize(
    ("stated", "printed", "same"),
    [
        ("a\nb", "\n\na  \r\nb\n\n", True),
        (" a", "a", False),
        ("a\n\nb", "a\nb", False),
        ("a\n...\nd", "a\nb\nc\nd", True),
        ("a\n...\nb", "a\nb", True),
        ("a\n...\na", "a", False),
        ("...\n2", "12", False),
        ("1\n...", "12", False),
        ("a...", "abc", False),
        ("red", "\x1b[31mred\x1b[0m", True),
        ("a       b", "a\tb", True),
        ("100%", " 50%\r100%", True),
    ],
)
def test_output(stated, printed, same):
    assert same_output(stated, printed) is same


@given(st.lists(st.sampled_from(["a", "b", "ab", "..."])), st.lists(st.sampled_from(["a", "b", "ab"])))
def test_ellipsis_agrees_with_a_regular_expression(stated, real):
    pattern = "".join("(.*\n)*" if line == "..." else line + "\n" for line in stated)
    expected = bool(re.fullmatch(pattern, "".join(line + "\n" for line in real)))
    assert same_output("\n".join(stated), "\n".join(real)) is expected
    assert same_output(refreshed("\n".join(stated), "\n".join(real)), "\n".join(real))


@given(st.text())
def test_tidying_twice_changes_nothing(text):
    assert tidy(tidy(text)) == tidy(text)


@pytest.mark.parametrize(
    ("stated", "real", "same"),
    [
        ('["a",1]', "['a', 1]", True),
        ("{2, 1}", "{1, 2}", True),
        ("Hello", "'Hello'", True),
        ("None", "None", True),
        ("None", "'None'", False),
        ("5", "'5'", False),
        ("1", "True", False),
        ("[2]", "[2.0]", False),
        ("Point(1)", "Point(1)", True),
        ("Point(1)", "Point(2)", False),
    ],
)
def test_value(stated, real, same):
    assert same_value(stated, real) is same


def test_it_stands_alone_on_python_3_9():
    tree = ast.parse(Path(compare.__file__).read_text("utf-8"), feature_version=(3, 9))
    imported = {getattr(n, "module", None) or n.names[0].name for n in ast.walk(tree) if hasattr(n, "names")}
    assert imported == {"__future__", "ast", "re"}


@pytest.mark.parametrize(
    ("printed", "lines"),
    [
        ("loading...\r\x1b[Kdone\n", ["done"]),
        ("loading...\x1b[2K\rdone", ["done"]),
        ("loading...\x1b[2Kx", ["          x"]),
        ("abcdef\x1b[3D\x1b[1K", ["    ef"]),
        ("abcdef\x1b[3G\x1b[0K!", ["ab!"]),
        ("one\ntwo\n\x1b[A\x1b[2K2\n", ["one", "2"]),
        ("one\ntwo\nthree\x1b[2F1\x1b[E\x1b[J", ["1ne"]),
        ("abcdefghij\rX\tY", ["XbcdefghYj"]),
        ("a\tb\r\n\tc", ["a       b", "        c"]),
        ("\x1b[1;31mred\x1b[0m\x1b[?25l\x1b]0;title\x07", ["red"]),
        ("before\n\x1b[2J\x1b[Hafter", ["before", "after"]),
        ("a\x1b[" + "9" * 5000 + "Db", ["b"]),
    ],
    ids=range(12),
)
def test_the_cursor_moves_and_erases_as_in_a_terminal(printed, lines):
    assert screen_lines(printed) == terminal_lines(printed) == lines


def test_a_terminal_keeps_blank_lines_at_the_start():
    assert terminal_lines("\n \nA\n\nB \n \n") == ["", "", "A", "", "B"]
    assert screen_lines("\n \nA\n\nB \n \n") == ["A", "", "B"]
    assert terminal_lines(" \n\n") == []

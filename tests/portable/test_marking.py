import ast
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonkit.portable.marking import Seen, judge, judge_code
from lessonkit.portable.script import test_script as script
from lessonkit.portable.wording import rounded


def verdict(output="", seen=None, **test):
    return judge({"input": [], **test}, seen or Seen(output))


def marks(verdict):
    return [row.text[slice(*row.mark)] for row in verdict.rows if row.mark]


@pytest.mark.parametrize(
    ("phrase", "printed", "found"),
    [
        ("15", "150", False), ("15", "15.0", True), ("15", "£15.00.", True), ("15", "1 5", False),
        ("5", "2.5", False), ("5", "-5", False), ("-5", "It is -5", True), ("5", "1-5", True),
        ("3.6", "3.5999999999999996", True), ("7", "007", True), ("0", "0.0", True), ("15", "15cm", True),
        ("valid", "invalid", False), ("too short", "TOO  SHORT!", True), ("log in", "Login", True),
        ("dont", "Don't", True), ("太短", "密码太短了", True), ("été", "ÉTÉ", True),
    ],
)  # fmt: skip
def test_says_and_never(phrase, printed, found):
    assert verdict(printed, says=[phrase]).passed is found
    assert verdict(printed, never=[phrase]).passed is not found


def test_thousands_may_be_grouped():
    assert verdict("£1,500.00", says=["1500"]).passed
    assert verdict("[1,500]", says=["1", "500"]).passed


def test_says_keeps_its_order_and_marks_what_is_missing():
    assert verdict("a, then b", says=["a", "b"]).passed
    assert marks(verdict("b, then a", says=["a", "b"])) == ["b"]
    assert not verdict("a", says=["a", "a"]).passed
    assert marks(verdict("Well, Too short!", never=["too short"])) == ["Too short"]


def test_a_difference_is_marked_on_both_sides():
    assert marks(verdict("1\nTotal 12 kg", printed="1\nTotal 15 kg")) == ["5", "2"]
    assert marks(verdict("1\n2\n3", printed="1\n2")) == ["3"]
    assert marks(verdict("1", printed="...\nGo!")) == ["Go!"]
    long = [str(number) for number in range(500)]
    assert marks(verdict("\n".join([*long[:400], "x", *long[401:]]), printed="\n".join(long))) == ["400", "x"]


@given(st.text("ab\n. ", max_size=90), st.text("ab\n. ", max_size=90))
def test_a_mark_lies_inside_its_text(expected, printed):
    for row in verdict(printed, printed=expected.strip()).rows:
        assert row.mark is None or 0 <= row.mark[0] < row.mark[1] <= len(row.text)


def test_floats_have_a_tolerance_and_types_still_count():
    assert verdict(seen=Seen(value="[3.5999999999999996]"), value="[3.6]").passed
    assert verdict(seen=Seen(value="5.551115123125783e-17"), value="0.0").passed
    assert verdict("0.30000000000000004", printed="0.3").passed
    assert not verdict(seen=Seen(value="3.59"), value="3.6").passed
    assert not verdict(seen=Seen(value="1"), value="1.0").passed
    assert rounded("2.50 and 1.2.3456789012") == "2.50 and 1.2.3456789012"


def test_a_hidden_test_does_not_tell_what_it_looks_for():
    failed = verdict(seen=Seen(value="920"), value="923", hidden=True)
    assert (failed.passed, "923" in repr(failed), marks(failed)) == (False, False, [])


@pytest.mark.parametrize(
    ("need", "source", "has"),
    [
        ("for", "[x for x in y]", True), ("for", "print('for')  # for", False), ("def", "def f(): 1", True),
        ("if", "if __name__ == '__main__': f()", False), ("f", "def f(): 1", False), ("f", "f()", True),
        ("random.randint", "randint(1, 2)", True), ("append", "x.append(1)", True), ("len", "len = 1", False),
    ],
)  # fmt: skip
def test_needs(need, source, has):
    assert judge_code({"needs": [need]}, source).passed is has


def test_the_students_script_stands_alone_on_python_3_9():
    tree = ast.parse(script(), feature_version=(3, 9))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert {
        (getattr(n, "module", None) or n.names[0].name).split(".")[0] for n in imports
    } <= sys.stdlib_module_names
    defined = [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    assert len(defined) == len(set(defined))

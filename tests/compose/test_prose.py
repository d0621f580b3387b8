from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonkit.document import blocks as b
from lessonkit.document.inline import Span, literal, plain
from lessonkit.findings import Findings
from lessonkit.markdown.flatten import flattened
from lessonkit.markdown.prose import Prose
from lessonkit.spec.values import Text


def prose(maths=False):
    return Prose(maths, Path("nowhere"), Findings(), {"n": "*7*"})


@pytest.mark.parametrize("maths", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "2*3*4", "(a)*(b)*(c)", "x**2 + y**2", "*args and **kwargs", "__init__", "snake_case_name", "x[0](1)",
        "a <b and c> d", "<style>p{}</style>", "<!-- c -->", "&lt;", "$5 and 10$", "$5 or $10",
        "> 5", "3.", "- x",
        "# x", "---", "***", "[a]: b", "[x](javascript:alert(1))", "<file:///a>", "main.py", "a![0](1)",
        r"C:\new\\x \"q\"", "{{ 1 + 2 }}", "{% x %}",
    ],
)  # fmt: skip
def test_text_stays_text(text, maths):
    assert prose(maths).blocks(Text(text)) == (b.Paragraph(literal(text)),)


def test_styles_and_facts():
    assert prose().inline(Text("**a *b*** `{{ n }}` {{n}} [c](https://example.org) 很**好**的")) == (
        Span("a ", bold=True), Span("b", bold=True, italic=True), Span(" "), Span("{{ n }}", code=True),
        Span(" *7* "), Span("c", href="https://example.org"), Span(" 很"), Span("好", bold=True), Span("的"),
    )  # fmt: skip


def test_titles_and_options_are_literal():
    assert prose().literal(Text("*a* `b` {{ n }}")) == (Span("*a* "), Span("b", code=True), Span(" *7*"))


def test_blocks():
    source = "# H\none\ntwo\n---\n\n[a]: b\n\n2. x\n   - y\n\n> Mind\n\n"
    source += "| a | b |\n|--|--:|\n| 1 | 2 |\n\n```c\n\tx;\n```"
    assert prose().blocks(Text(source)) == (
        b.Heading(literal("H")),
        b.Paragraph(literal("one two ---")),
        b.Paragraph(literal("[a]: b")),
        b.Bullets((b.Item(literal("x"), 0, 2), b.Item(literal("y"), 1))),
        b.Callout((), literal("Mind")),
        b.Table((literal("a"), literal("b")), ((literal("1"), literal("2")),), ("left", "right")),
        b.Code("    x;", "c"),
    )


MARKS = [*"*_`[]()<>#-|!$\\{}~ \n\n", "```", "1. ", "- ", "> ", "    ", "---", "$$"]


@given(st.lists(st.sampled_from([*MARKS, " word "]), max_size=30), st.booleans())
def test_no_word_is_lost_without_an_error(parts, maths):
    source, lowering = "".join(parts), prose(maths)
    blocks = lowering.blocks(Text(source), markup=True)
    if not lowering.findings.problems:
        assert repr(blocks).count("word") == source.count("word")
    assert plain(flattened(blocks)).count("word") <= source.count("word")


def test_maths_only_where_asked_for():
    assert prose().inline(Text("$x^2$")) == literal("$x^2$")
    assert prose(True).blocks(Text("So $2x + 1$\n\n$$\n\\frac{a}{b}\n$$")) == (
        b.Paragraph((Span("So "), Span("2x + 1", maths=True))),
        b.Formula("\\frac{a}{b}"),
    )


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("$\\frac{1}$ <<", "cannot be set"),
        ("$\\alhpa$ <<", "not a known command"),
        ("Only {{ fre }} ride <<", "Did you mean `free`"),
        ("| a |\n    | - |\n    | 1 | 2 | <<", "too many cells"),
        ("![](a.png) <<\n    ", "alt"),
        ("![x](https://example.org/a.png) <<", "offline"),
    ],
)
def test_faults_in_prose_are_located(check, write, lines, words):
    write(b"", "lessons/a.png")
    report = check(
        f"- run: A\n  code: x = 1\n  facts: {{free: x}}\n  text: |\n    Hello.\n\n    {lines}\nmaths: yes"
    )
    assert {problem.at.line for problem in report.problems} == set(check.marked)
    assert words in str([(problem.message, problem.detail) for problem in report.problems])


def test_deep_nesting_is_refused(check):
    check.finds("- run: A\n  text: | <<\n    a\n    " + "> " * 500 + "word", "too deeply")

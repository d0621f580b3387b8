import textwrap

import pytest

from lessonkit.document import blocks as b

PLACES = [
    "text:", "notes:", "support:", "ask:", "callout:", "ask: Q\nwhy:", "ask: Q\nhints:", "cards:\n- text:",
    "columns:\n- text:", "tasks:\n- do:", "stuck:\n- symptom: S\n  fix:",
]  # fmt: skip


def step(place, markdown):
    return "- run: A\n" + textwrap.indent(
        f"code: x = 2\n{place} |\n" + textwrap.indent(markdown, " " * 6), "  "
    )


@pytest.mark.parametrize("place", PLACES)
def test_a_fence_runs_wherever_it_stands(check, place):
    fences = "Look:\n```python\ny = x + 1\n```\n```py\nprint(y)  # => {}\n```"
    assert "y = x + 1" in repr(check.passes(step(place, fences.format(3))).document)
    check.finds(step(place, fences.format("4 <<")), "prints `3`")


def test_a_fence_that_fails_and_the_ways_out(check):
    check.finds(
        step("text:", "- Look:\n  ```python\n  x = 1\n  oops <<\n  ```"), "NameError", "unchecked: REASON"
    )
    check.passes(step("text:", "```python\noops\n```\n```error\nNameError\n```"))
    report = check.passes(step("text:", "```python unchecked: a sketch\noops\n```"))
    assert [claim.reason for claim in report.claims if claim.status == "unchecked"] == ["a sketch"]
    check.finds(step("text:", "```python skip <<\nx\n```"), "means nothing")


def test_an_output_fence_is_a_claim(check):
    assert check.blocks(step("text:", "```python\nprint(x)\n```\n```output\n2\n```"), b.Output) == [
        b.Output("2")
    ]
    check.finds(step("text:", "```python\nprint(x)\n```\n```output <<\n3\n```"))


def test_a_fence_can_use_other_code(check):
    check.passes(
        step("notes:", "```python uses: more\nprint(x + z)  # => 5\n```") + "\nsnippets:\n  more: z = 3"
    )


def test_a_session_is_checked(check):
    session = "```pycon\n>>> if x:\n...     y = 3\n...\n>>> x + y{}\n5\n>>> z\nNameError\n```"
    check.passes(step("text:", session.format("")))
    check.finds(step("text:", session.format(" + 1 <<")))


def test_a_session_may_mark_a_blank_line_as_doctest_does(check):
    session = "```pycon\n>>> print('a\\n\\nb'){}\na\n<BLANKLINE>\n{}\n```"
    check.passes(step("text:", session.format("", "b")))
    check.finds(step("text:", session.format(" <<", "c")))


def test_front_matter_is_checked_too(check):
    check.finds("- run: A\nprepare: |\n  Try:\n  ```python\n  oops <<\n  ```")


@pytest.mark.parametrize("comment", ["  # Output: {}", "\n# output: {}"])
def test_an_output_comment_is_a_claim(check, comment):
    fence = "```python\n# Output: a number\nprint(x + 2)" + comment + "\n```"
    check.passes(step("text:", fence.format(4)))
    check.finds(step("text:", fence.format("5 <<")), "prints `4`")


def test_a_plain_fence_after_code_counts_as_unchecked(check):
    report = check.passes(step("text:", "```python\nprint(x)\n```\nOutput:\n```text\n5\n```"))
    assert [claim.kind for claim in report.claims if claim.status == "unchecked"] == ["output"]

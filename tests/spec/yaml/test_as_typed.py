"""Values that YAML alone would turn into something else."""

import pytest

WORDS = [
    "No",
    "on",
    "null",
    "~",
    "3.10",
    "010",
    "1_000",
    "10:30",
    "2024-02-30",
    "0x1F",
    "=",
    "<<",
    "...",
    "-5",
]
PIECES = [
    *("[(1, 2), (3, 4)]", "[1,000, 2]", "['a', 'b']"),
    *(
        "[1, 2]",
        "[1,2]",
        "{}",
        "[]",
        "{'a': 1, 'b': [2]}",
        "{1, 2}",
        "[1, 2] + [3]",
        "[1 2 3]",
        "[x[0], y]",
        "[1, 2",
    ),
    *("NameError: x", "TypeError: f() missing 1 argument: 'a'", "else:", 'print("a: b")', "d = {1: 2, 3: 4}"),
    *(
        "!=",
        "!x",
        ">",
        ">=",
        "> 5",
        ">5",
        "&x y",
        "&",
        "&x",
        "*",
        "**",
        "*args",
        "%",
        "@property",
        "`x`",
        "|x|",
    ),
    *("-", "- 5", "?", ":", ",", "]", "---", '"a" + "b"', "'a' * 3", '"', "#####", "text: 5", "a\tb"),
]


@pytest.mark.parametrize("text", WORDS + PIECES)
def test_options_answers_and_outputs(step, text):
    read = step(f"output: {text}\noptions:\n  - {text}\n  - other\nanswer: {text}\nwhy: so")
    assert (read.output, read.options, read.answer, read.why) == (text, [text, "other"], [text], "so")
    assert (read.options[0].at.line, read.options[0].at.column) == (6, 9)


@pytest.mark.parametrize(
    "text", [*WORDS, "{{ n }}", "{{ n }} birds: all", "[a link](https://example.org) first"]
)
def test_prose(step, text):
    read = step(f"notes: {text}\nhints: {text}\ncallout: {text}\ncards:\n  - {text}\ntasks:\n  - {text}")
    assert {read.notes, *read.hints, read.callout.text, read.cards[0].text, read.tasks[0].do} == {text}


def test_a_colon_in_an_item_of_prose(step):
    read = step("hints:\n  - Think: what is x?\ncards:\n  - Remember: this\ntasks:\n  - Try this: add one")
    assert read.hints == ["Think: what is x?"]
    assert (read.cards[0].text, read.tasks[0].do) == ("Remember: this", "Try this: add one")


def test_short_forms_that_hold_code(step):
    read = step("match:\n  - {1, 2}\n  - {'a': 1}\n  - [1, 2]\n  - x[1:]\ngaps:\n  - else:\n  - >=")
    assert [pair.code for pair in read.match] == ["{1, 2}", "{'a': 1}", "[1, 2]", "x[1:]"]
    assert [gap.text for gap in read.gaps] == ["else:", ">="]


def test_tables_keep_their_names_and_values(step):
    read = step(
        "facts:\n  a: [x for x in y]\n  b: {k: 1}[k]\n  !=: 'x' * 2\n  *args: f(1)\n  []: list\n  No: 1"
    )
    assert read.facts == {
        "a": "[x for x in y]",
        "b": "{k: 1}[k]",
        "!=": "'x' * 2",
        "*args": "f(1)",
        "[]": "list",
        "No": "1",
    }


def test_names_that_open_with_a_hash_or_a_quote(step):
    assert step('facts:\n  #: 1\n  "a" b: 2\n  "c: d": 3').facts == {"#": "1", '"a" b': "2", "c: d": "3"}


def test_brackets_are_a_list_where_a_list_may_stand(step):
    read = step(
        "uses: [a, b]\noptions: [No, 3.10, [1, 2], {}, 'a, b']\ninput: [\n  1,\n  2,\n]\ntrace: [x, y]"
    )
    assert (read.uses, read.input, read.trace.variables) == (["a", "b"], ["1", "2"], ["x", "y"])
    assert read.options == ["No", "3.10", "[1, 2]", "{}", "a, b"]


@pytest.mark.parametrize(
    ("options", "answer"),
    [("options: [1, 2, [1, 2]]", ["[1, 2]"]), ("options: [1, 2, 3]", ["1", "2"]), ("ask: What?", ["[1, 2]"])],
)
def test_an_answer_in_brackets(step, options, answer):
    assert step(f"answer: [1, 2]\n{options}").answer == answer


def test_an_assert_that_opens_with_a_bracket(step, step_error):
    assert step("assert: [a, b] == pair").asserts == ["[a, b] == pair"]
    # As text this would be a Python list, which is always true.
    assert "- a[0] == 1\n" in step_error("assert: [a[0] == 1, b[0] == 2]").detail


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("ask: What is C#?", "ask", "What is C#?"),
        ("ask: Why?  # too hard", "ask", "Why?"),
        ("ask: 'Why # not?' # too hard", "ask", "Why # not?"),
        ("output: 3 # three", "output", "3"),
        ("output: [1, 2]  # a list", "output", "[1, 2]"),
        ("minutes: 5 # or so", "minutes", 5),
        ("only: slides # for now", "only", "slides"),
        ("notes: one\n  # aside\nwhy: two", "notes", "one"),
        ("code: | # aside\n  x = 1  # => 1\n# aside\nwhy: two", "code", "x = 1  # => 1\n"),
    ],
)
def test_comments(step, line, key, value):
    assert getattr(step(line), key) == value


def test_prose_over_several_lines(step):
    read = step("notes: one\n  two\nwhy:\n  {{ n }} birds\n  fly\nask: >\n  three\n  four")
    assert (read.notes, read.why, read.ask) == ("one two", "{{ n }} birds fly", "three four\n")


def test_blocks_keep_every_character(step):
    code = 'if x:\n\tprint("a: b")\n\n# note: this\n- 1\n---\n'
    assert step("code: |\n" + "".join(f"  {line}" for line in code.splitlines(True))).code == code
    assert step("output: |2\n    *\n   ***\n  *****").output == "  *\n ***\n*****\n"


def test_no_break_spaces_as_indents(step):
    read = step("code:\xa0|\n  if x:\n  \xa0\xa0\xa0\xa0y = 'a\xa0b'\nhints:\n\xa0\xa0-\xa0one")
    assert (read.code, read.hints) == ("if x:\n    y = 'a\xa0b'\n", ["one"])


def test_line_breaks_written_in_quotes(step):
    assert step(r'code: "print(\"a\")\nprint(2)\n"').code == 'print("a")\nprint(2)\n'
    assert step("code: 'a = 1\n\n  b = 2'").code == "a = 1\nb = 2"


def test_quotes_that_yaml_takes_off_are_remembered(step):
    output = step("output: 'hi'  # quoted").output
    assert (output, output.with_quotes) == ("hi", "'hi'")

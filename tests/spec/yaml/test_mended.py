"""Values that cannot be taken as typed get one error, at the right line, that shows the mended line."""

import pytest

CASES = [
    ("ask: What does # mean?", 4, "comment", "    ask: 'What does # mean?'"),
    ("ask: # of birds", 4, "comment", "    ask: '# of birds'"),
    ("options:\n  - #\n  - x", 5, "comment", "- '#'"),
    ('code: print("a  # b")', 4, "comment", """code: 'print("a  # b")'"""),
    ("code: print(1)  # => 1", 4, "# =>", "    code: |\n      print(1)  # => 1"),
    ("code: 'print(1)'  # => 1", 4, "# =>", "code: |"),
    ("code: a = 1\n  b = 2", 4, "join", "    code: |\n      a = 1\n      b = 2"),
    ("code:\n  for i in x:\n      print(i)", 5, "join", "    code: |\n      for i in x:\n          print(i)"),
    ("code: 'a = 1\n  b = 2'", 4, "join", "code: |\n      a = 1\n      b = 2"),
    ("code:\n  # add\n  a = 1", 4, "comment", "code: |\n      # add\n      a = 1"),
    ("code: >\n  a = 1\n  b = 2", 4, "joins", "    code: |"),
    ("output:\n  - 1\n  - 2", 5, "join", "output: |"),
    ("text: Three things\n  - one\n  - two", 4, "join", "text: |\n      Three things\n      - one"),
    ("text: >\n  | a | b |\n  | - | - |", 4, "joins", "text: |"),
    ("text: # Heading\n  words", 4, "comment", "text: |\n      # Heading\n      words"),
    ("notes: one\n  Note: two", 4, "sign", "notes: |"),
    ("ask: Note: this", 4, "colon", "    ask: 'Note: this'"),
    ("ask: Fill in:", 4, "colon", "ask: 'Fill in:'"),
    ("ask: It's so: why?", 4, "colon", '''ask: "It's so: why?"'''),
    ("ask: `x` is what?", 4, "backtick", "ask: '`x` is what?'"),
    ("ask: **Why**?", 4, "`*`", "ask: '**Why**?'"),
    ("ask: % is what?", 4, "`%`", "ask: '% is what?'"),
    ("ask: @ is what?", 4, "`@`", "ask: '@ is what?'"),
    ("ask: &x y", 4, "`&`", "ask: '&x y'"),
    ("ask: != means?", 4, "`!`", "ask: '!= means?'"),
    ('ask: "Hi" is what?', 4, "quote", """ask: '"Hi" is what?'"""),
    ("ask: 'What's this?'", 4, "ends it early", '''ask: "What's this?"'''),
    ('ask: "Why?\nwhy: so', 4, "never closed", 'ask: "Why?"'),
    (r'ask: "C:\Users"', 4, "backslash", r"ask: 'C:\Users'"),
    (r'ask: "C:\temp\new"', 4, "line break", r"'C:\temp\new'"),
    (r'ask: "What does \n do?"', 4, "line break", r"'What does \n do?'"),
    (r'ask: "Is `a\nb` long?"', 4, "line break", r"'Is `a\nb` long?'"),
    (r'''code: "print('a\nb')"''', 4, "line break", "literal block"),
    (r'ask: "a\bc"', 4, "U+0008", r"'a\bc'"),
    (r'ask: "a\ud800"', 4, "backslash", r"'a\ud800'"),
    ("output: |\n    *\n   ***\n  *****", 6, "indented less", "    output: |2"),
    ("output: |\n    #\n   ###\n  #####", 6, "indented less", "    output: |2"),
    ("code: |\n  a = 1\n# more\n  b = 2", 6, "not indented enough", "Indent"),
    (
        "code: |\nfor i in x:\n    print(i)\nelse:\n    pass\nprint(2)",
        5,
        "not indented enough",
        "under a `|`",
    ),
    ("code: |\n  print(1)\n  output: 2", 6, "indented too far", "\n    output: 2"),
    ("code: |\n  print(1)\n output: 2", 6, "line up", "\n    output: 2"),
    ("ask: Why?\n  answer: so", 5, "indented too far", "\n    answer: so"),
    ("minutes: 5\n  notes: so", 5, "indented too far", "\n    notes: so"),
    ("tasks:\n  - Add one\n    hints: so", 6, "cannot follow", "do: Add one"),
    ("options:\n  - a\n    - b", 6, "join", "\n      - b"),
    ("options:\n  - a\n - b", 6, "indented by", "\n      - b"),
    ("options:\n  - a\n  answer: a", 6, "among the dashes", "left"),
    ("options:\n  - a\n  -b", 6, "dash and a space", "      - b"),
    ("options:\n  - a\n  b", 6, "no dash", "      - b"),
    ("options: [!=, x[0]]", 4, "brackets", "    options:\n      - '!='\n      - x[0]"),
    ("options: [a, b\nwhy: so", 4, "never closed", "Close"),
    ("options: [f(1, 2), g]", 4, "`f(1, 2)`", "quotes"),
    ("options: [1,000, 2,000]", 4, "`1,000`", "quotes"),
    ("facts:\n  - a: 1\n  - value: 2", 5, "not a list", "no dash:\n      a: 1"),
    ("facts:\n- a: 1", 5, "not a list", "no dash:\n      a: 1"),
    ("notes:\n- one\n- two", 5, "join", "notes: |\n      - one\n      - two"),
    ("trace: letter, counts", 4, "one name", "[letter, counts]"),
    ("uses: a,b", 4, "one name", "[a,b]"),
    ("match:\n  - keys(): all the keys", 5, "each need a key", "- term: keys()\n    means: all the keys"),
    ("why: so\n\u3000ask: Why?", 5, "U+3000", "plain spaces"),
    ("options:\n    - a\n  - b\n  - c", 6, "line 5", "Line them up"),
    ("why: so\nask:Why?", 5, "colon and a space", "    ask: Why?"),
    ("why: so\nask Why?", 5, "colon and a space", "    ask: Why?"),
    ("why: so\n\task: Why?", 5, "tab", ":\n    ask: Why?"),
    ("code: |\n  if x:\n      y\n\task: Why?", 7, "tab", ":\n    ask: Why?"),
    ("options:\n  - a\n\t- b", 6, "tab", ":\n      - b"),
    ("options: [2, 3]\n  answer: 3", 5, "`answer` is indented under `options`", ":\n    answer: 3"),
    ("code: |\n\tprint(1)", 5, "tab", "      print(1)"),
]


@pytest.mark.parametrize(("keys", "line", "cause", "mended"), CASES, ids=[case[0] for case in CASES])
def test_one_error_with_cause_and_cure(step_error, keys, line, cause, mended):
    problem = step_error(keys)
    assert problem.at.line == line
    assert cause in problem.message
    assert mended in problem.detail


@pytest.mark.parametrize("text", ["Note: this", "`x` isn't", "a # b", '"Hi" isn\'t', r"*\n*", "@ 'a' \"b\""])
def test_the_mended_line_reads_as_what_was_typed(step, step_error, text):
    mended = next(
        line for line in step_error(f"ask: {text}").detail.split("\n") if line.startswith("    ask")
    )
    assert step(mended).ask == text


def test_a_block_with_an_indicator_may_hold_what_looks_like_a_key(step):
    assert step("code: |2\n  output: 2").code == "output: 2\n"


def test_faults_of_every_kind_come_in_one_run(errors):
    problems = errors("""
        title: Loops: part 1
        minutes: soon
        steps:
          - predict: `x`
            code: a = 1
              b = 2
            ask: What does # mean?
           why: so
          - Run: Two
            outptu: 3
          - slide Three
        """)
    assert [problem.at.line for problem in problems] == [1, 2, 4, 5, 7, 8, 9, 10, 11]

"""Change only what the code gives, and the students' files differ only in that code."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonkit.document import blocks as b
from lessonkit.formats.outputs import LESSON_OUTPUTS, Needs
from lessonkit.formats.shared.view import View

# Each is one line of the same length, so that the layout has no reason to differ either.
CODE = [
    ("print(1100 + 11) #@", None, "1111"),
    ("print(*[1], 2*1) #@", None, "1 2"),
    ("print('a\\n' * 7) #@", None, None),
    ("print([1, 2][2]) #@", "IndexError", "IndexError"),
    ("print(1); 1 // 0 #@", "ZeroDivisionError", "1"),
    ("if x = 3: x = 10 #@", "SyntaxError", "SyntaxError"),
    ("silent = 100 + 1 #@", None, None),
    ("print({'a','b'}) #@", None, None),
    ("raise SystemExit #@", None, None),
    ("int('20') + 2000 #@", None, None),
]
OPTIONS = ["1111", "1 2", "1", "IndexError", "SyntaxError"]
FILES = [output for output in LESSON_OUTPUTS if output.folder == "student" and output.name != "handout.docx"]


@st.composite
def lessons(draw):
    """Gives a function from one of `CODE` to a lesson, and the code that the lesson can take."""
    asks = draw(st.sampled_from(["nothing", "an open question", "text", "options"]))
    stage = "predict" if asks == "nothing" else draw(st.sampled_from(["predict", "check", "exit", "run"]))
    in_column = asks != "nothing" and draw(st.booleans())
    notebook = draw(st.booleans())
    later = draw(st.sets(st.sampled_from(["uses", "again", "task", "starter"])))

    def lesson(code, error, answer):
        program = {"id": "asked", "code": code} | ({"error": error} if error else {})
        step = {stage: "Asked"} | ({"columns": [program]} if in_column else program)
        step |= {"ask": "Well?"} if asks != "nothing" else {}
        step |= {"answer": answer} if asks in ("text", "options") else {}
        step |= {"options": OPTIONS} if asks == "options" else {}
        again = {key: value for key, value in program.items() if key != "id"}
        steps = {
            "uses": {"run": "Later", "uses": "asked", "code": "print('later')"},
            "again": {"run": "Again", **again},
            "task": {"make": "Make", "tasks": {"do": "It", "starter": {"uses": "asked", "code": "y = 1"}}},
            "starter": {"modify": "Modify", "tasks": {"do": "It", "starter": again}},
        }
        return json.dumps(
            {"title": "T", "notebook": notebook, "steps": [step, *map(steps.get, sorted(later))]}
        )

    usable = [each for each in CODE if each[2] or asks not in ("text", "options")]
    return lesson, draw(st.lists(st.sampled_from(usable), min_size=2, max_size=2, unique=True))


def masked(value, code):
    """Puts one stand-in wherever the code stands in an edition."""
    if isinstance(value, str):
        return value.replace(code, "CODE")
    if isinstance(value, bytes):
        return value.replace(code.encode(), b"CODE")
    if isinstance(value, tuple):
        return tuple(masked(part, code) for part in value)
    if hasattr(value, "__dataclass_fields__") and not hasattr(value, "column"):
        return replace(
            value, **{key: masked(getattr(value, key), code) for key in value.__dataclass_fields__}
        )
    return value


def test_nothing_but_the_code_tells_lessons_apart(write, view_of):
    def students_files(lesson, code):
        view = view_of(write(lesson(*code).encode()), "student")
        assert any(isinstance(block, b.Code) and code[0] in block.source for block in view.edition.walk())
        view = View(masked(view.edition, code[0]), view.templates)
        return [output.render(view) for output in FILES if output.needs <= Needs.NODE]

    @settings(max_examples=60)
    @given(lessons())
    def holds(drawn):
        lesson, (one, other) = drawn
        assert students_files(lesson, one) == students_files(lesson, other)

    holds()


TRACED = """\
def step(n):
    if n % 2:
        return n + 1
    print(n)
    return n + 3
n = START
while n < 6:
    n = step(n)
    seen = [n]
"""


@pytest.mark.parametrize(
    ("keys", "starts"),
    [
        ({"trace": {"variables": ["n", "seen[0]", "n < 6"], "rows": 30}}, "052"),
        ({"trace": {"variables": ["n", "seen"], "line": 9}}, "052"),
        ({"trace": ["n"], "diagram": "memory"}, "45"),
        ({"predict": "A", "ask": "Draw it.", "diagram": {"kind": "memory", "line": 9}}, "052"),
    ],
)
def test_a_trace_or_a_withheld_diagram_tells_nothing_of_the_path(write, view_of, keys, starts):
    """The runs differ in their length, in the lines that they take, and in whether they print."""

    def students_files(start):
        step = ({} if "predict" in keys else {"run": "A"}) | {"code": TRACED.replace("START", start), **keys}
        view = view_of(write(json.dumps({"title": "T", "steps": [step]}).encode()), "student")
        view = View(masked(view.edition, f"n = {start}"), view.templates)
        return [output.render(view) for output in FILES if output.needs <= Needs.NODE]

    first, *others = map(students_files, starts)
    assert others == [first] * len(others)

import json
from concurrent.futures import ThreadPoolExecutor

from hypothesis import given, settings
from hypothesis import strategies as st

from lessonkit.document import blocks as b
from lessonkit.document.select import select
from lessonkit.pipeline import process
from lessonkit.problems import has_errors
from lessonkit.spec.models import STAGES


def one(*values):
    return st.sampled_from(values)


def some(**keys):
    """A few of the keys, so that many lessons get through the check."""
    names = st.lists(st.sampled_from(list(keys)), max_size=4, unique=True)
    return names.flatmap(lambda chosen: st.fixed_dictionaries({name: keys[name] for name in chosen}))


def both(*mappings):
    return st.tuples(*mappings).map(lambda parts: {key: part[key] for part in parts for key in part})


WORDS = one("1", "x", "", "...", "{{ n }}", "a\n```python\nprint(x)  # => 1\n```", "- a\n- b")
CODE = one(
    "x = 1\nprint(x)  # => 1", "x = 1\nprint(x)", "x = 1", "1 / 0", "print(", "input()", "x", "# x", ""
)
CLAIMS = {
    "id": one("a", "b"), "uses": one("a", "b"), "input": WORDS, "output": WORDS, "assert": one("x", "1"),
    "error": one("ZeroDivisionError", "SyntaxError", ""), "facts": one({"n": "x"}), "unchecked": WORDS,
    "language": one("c", "py"), "file": one("none.py"), "highlight": one("1", "9"), "alt": WORDS,
}  # fmt: skip
PROGRAM = both(one({}, {"code": "x = 1\nprint(x)"}), some(code=CODE, **CLAIMS))
ASKING = {
    "ask": WORDS, "answer": WORDS | st.lists(WORDS, max_size=2), "options": st.lists(WORDS, max_size=3),
    "answer_from": one("output", "error", "line 1", "author"), "why": WORDS, "hints": WORDS,
}  # fmt: skip
TEST = some(input=WORDS, output=WORDS, call=one("x", ""), value=WORDS)
TASK = both(one({"do": "It"}), some(starter=PROGRAM, solution=PROGRAM, tests=st.lists(TEST, max_size=2)))
STEP = both(
    one(*({stage: "S"} for stage in STAGES), *[{"predict": "S"}] * 3),
    one({}) | CODE.map(lambda code: {"code": code}),
    some(
        **CLAIMS, **ASKING, text=WORDS, notes=WORDS, tasks=TASK, only=one("slides", "handout"),
        questions=st.lists(some(**ASKING), max_size=2), columns=st.lists(PROGRAM, max_size=2),
        stuck=both(one({"symptom": "S"}), PROGRAM), trace=one("x", []), gaps=one("x", "1", ""),
        bug=st.fixed_dictionaries({"line": one(1, 2), "fix": CODE}), match=st.lists(CODE, max_size=3),
        parsons=one("yes", {"distractors": ["x = 2", ""]}),
    ),
)  # fmt: skip
LESSON = both(
    st.fixed_dictionaries({"title": one("T"), "steps": st.lists(STEP, min_size=1, max_size=2)}),
    some(notebook=one("yes"), snippets=st.fixed_dictionaries({"a": PROGRAM})),
)


@settings(max_examples=150)
@given(LESSON)
def test_any_mixture_of_keys_gives_a_document_or_a_located_error(shared_runner, tmp_path_factory, lesson):
    path = tmp_path_factory.getbasetemp() / "mixture.yaml"
    path.write_text(json.dumps(lesson, indent=1), "utf-8")
    report = process(path, shared_runner).report
    assert all(problem.at.file == str(path) for problem in report.problems)
    assert has_errors(report.problems) == (report.document is None)
    if report.document:
        assert [claim for claim in report.claims if "another error" in claim.reason] == []
        blocks = list(select(report.document, "teacher").walk())
        numbers = [block.number for block in blocks if isinstance(block, b.Question)]
        assert numbers == list(range(1, len(numbers) + 1))
        ids = [block.runnable.id for block in blocks if isinstance(block, b.Code) and block.runnable]
        assert len(ids) == len(set(ids))


def test_lessons_can_be_checked_side_by_side(shared_runner, write):
    lesson = "title: T\nmaths: yes\nsteps:\n- predict: A\n  text: '*Is* $x^{0}$?'\n  code: print({0})\n"
    paths = [write(lesson.format(number), f"lessons/{number}.yaml") for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda path: process(path, shared_runner).report, paths))
    assert all(report.document for report in together)
    assert together == [process(path, shared_runner).report for path in paths]

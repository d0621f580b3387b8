import codecs
import json

import pytest
import yaml

from lessonkit.places import TEMPLATES
from lessonkit.problems import LessonError, Position
from lessonkit.spec.read import parse_lesson, read_course, read_lesson

STARTER = (TEMPLATES / "starter" / "lesson.yaml").read_text(encoding="utf-8")
SMALL = (
    "title: Café 数\nsteps:\n  - run: Один 🐧\n    code: |\n      a = 1\n\n      b = 2\n    assert: a < b\n"
)


def test_values_know_their_places(write):
    path = write(SMALL)
    step = read_lesson(path).steps[0]
    assert (step.stage, step.title) == ("run", "Один 🐧")
    assert step.at == Position(str(path), 3, 5)
    assert step.code.at == step.at_key("code") == Position(str(path), 4, 11)
    assert step.code.line_at(3) == Position(str(path), 7, 7)
    assert step.asserts[0].at == step.at_key("assert") == Position(str(path), 8, 13)
    assert step.at_key("notes") == step.at


def test_a_block_that_opens_with_a_blank_line(step):
    assert step("code: |\n\n    a = 1").code.line_at(2) == Position("l.yaml", 6, 9)


@pytest.mark.parametrize(
    "data",
    [
        SMALL.encode("utf-8-sig"),
        SMALL.encode("utf-16"),
        codecs.BOM_UTF16_BE + SMALL.encode("utf-16-be"),
        SMALL.replace("\n", "\r\n").encode(),
        SMALL.replace("\n", "\r").encode(),
        SMALL.rstrip().encode(),
        (SMALL + "...\n---\n# the end\n").encode(),
    ],
)
def test_ways_of_saving_give_the_same_lesson_and_places(data):
    lesson, plain = parse_lesson(data, "l"), parse_lesson(SMALL.encode(), "l")
    assert lesson == plain
    assert (lesson.title.at, lesson.steps[0].code.first_line) == (Position("l", 1, 8), Position("l", 5, 7))


@pytest.mark.parametrize(
    "dump",
    [
        yaml.safe_dump,
        lambda data: yaml.safe_dump(data, width=20, indent=4, explicit_start=True),
        lambda data: yaml.safe_dump(data, default_flow_style=True),
        lambda data: yaml.safe_dump(data, default_flow_style=None),
        lambda data: yaml.safe_dump(data, default_style='"', width=30),
        json.dumps,
        lambda data: json.dumps(data, indent="\t"),
    ],
)
def test_files_written_by_programs(dump):
    data = yaml.load(STARTER, yaml.BaseLoader)
    assert (
        parse_lesson(dump(data).encode(), "l").model_dump()
        == parse_lesson(STARTER.encode(), "l").model_dump()
    )


def test_other_encodings_are_refused_at_the_character(errors):
    (problem,) = errors("title: T\ngoal: Café\n".encode("cp1252"))
    assert (problem.at.line, problem.at.column) == (2, 10)
    assert "Save it as UTF-8" in problem.detail


@pytest.mark.parametrize("character", ["\x00", "\x1b", "\x7f", "\x85", "\u2028", "\uffff"])
def test_control_characters(errors, character):
    (problem,) = errors(f"title: T\nsteps:\n- run: a{character}b\n".encode())
    assert (problem.at.line, problem.at.column) == (3, 9)
    assert f"U+{ord(character):04X}" in problem.message


def test_short_forms(step):
    read = step("uses: a\ncallout: Hi\ntrace: x\ngaps: y\ntasks: Go\nlink: https://example.org\nparsons: Yes")
    assert (read.uses, read.callout.text, read.trace.variables) == (["a"], "Hi", ["x"])
    assert (read.gaps[0].text, read.tasks[0].do, read.link.url) == ("y", "Go", "https://example.org")
    assert read.callout.at_key("text") == Position("l.yaml", 5, 14)
    assert read.parsons.distractors == []
    assert step("parsons: no").parsons is None


def test_empty_values(step):
    read = step("notes:\nhints:\nminutes:\noutput:\ninput:\n  -\n  - x")
    assert (read.notes, read.hints, read.minutes, read.output, read.input) == (None, [], None, "", ["", "x"])


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ("Code: x", 4, "Did you mean `code`?"),
        ("otput: |\n  a: b: c", 4, "Did you mean `output`?"),
        ("hint: x", 4, "Did you mean `hints`?"),
        ("question: x", 4, "Did you mean `ask`?"),
        ("solution: x", 4, "under `tasks`"),
        ("goal: x", 4, "top level"),
        ("tasks:\n  - do: x\n    notes: y", 6, "in a step"),
        ("tasks:\n  - hints: x", 5, "`do` is missing"),
        ("cards:\n  - titel: x", 5, "Did you mean `title`?"),
        ("ask: a\nwhy: b\nask: c", 6, "lines 4 and 6"),
        ("facts:\n  a: 1\n  a: 2", 6, "lines 5 and 6"),
        ("run: Two", 4, "two stages"),
        ("minutes: 0", 4, "whole number"),
        ("minutes: 2.5", 4, "whole number"),
        ("minutes: 5\n  more", 4, "whole number"),
        ("only: slide", 4, "Did you mean `slides`?"),
        ("options: a, b", 4, "takes a list"),
        ("facts:\n  - a: 1", 5, "names with their values"),
        ("parsons: maybe", 4, "`yes`"),
        ("parsons:", 4, "no value"),
        ("unchecked:", 4, "no value"),
        ("options:\n  - a\n  -", 6, "empty"),
        ("<<: *nothing", 4, "&nothing"),
    ],
)
def test_keys_that_do_not_fit(step_error, keys, line, words):
    problem = step_error(keys)
    assert problem.at.line == line
    assert words in f"{problem.message}\n{problem.detail}"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("title: T\nsteps:\n- Predict: x", 3, "Did you mean `predict`?"),
        ("title: T\nsteps:\n- predcit: x", 3, "Did you mean `predict`?"),
        ("title: T\nsteps:\n- text: x", 3, "no stage"),
        ("title: T\nsteps:\n- exit:", 3, "no title"),
        ("title: T\nsteps:\n- run:\n    code: x", 4, "indented too far"),
        ("title: T\nsteps: []", 2, "at least one"),
        ("titel: T\nsteps:\n- run: x", 1, "Did you mean `title`?"),
        ("title: T\npaper: A4\nsteps:\n- run: x", 2, "course.yaml"),
        ("title: T\nlang: German\nsteps:\n- run: x", 2, "tag"),
        ("title: T\nsteps:\n- run: x\n---\ntitle: U", 4, "second YAML document"),
        ("```yaml\ntitle: T\n```", 1, "Markdown fence"),
        ("- run: x", 1, "needs a `title` and `steps`"),
    ],
)
def test_lessons_that_do_not_fit(errors, text, line, words):
    (problem,) = errors(text)
    assert problem.at.line == line
    assert words in f"{problem.message}\n{problem.detail}"


def test_an_empty_file(errors):
    assert [problem.message.split("`")[1] for problem in errors("# nothing\n")] == ["steps", "title"]


def test_aliases_and_merge_keys(write):
    lesson = read_lesson(
        write("""
        title: T
        steps:
          - &first
            run: One
            code: &program |
              print(1)
            hints: &hints
              - a
          - <<: *first
            run: Two
          - slide: Three
            code: *program
            hints: *hints
        """)
    )
    assert [step.title for step in lesson.steps] == ["One", "Two", "Three"]
    assert {(step.code, step.code.line_at(1).line, *step.hints) for step in lesson.steps} == {
        ("print(1)\n", 6, "a")
    }


def bomb(key):
    levels = [f"{key(n)} &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join([f"{key(0)} &a0 [x, x]", *levels])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (bomb(lambda n: f"k{n}:"), "limit"),
        ("criteria:\n" + bomb(lambda _: "-"), "limit"),
        ("title: " + "[" * 2000 + "]" * 2000, "nested"),
        ("steps: " + "[a, " * 2000, "nested"),
        ("[" * 100_000, "nested"),
        ("title: " + "x" * 5_000_000, "5 MB"),
        ("".join(f"k{n}: x\n" for n in range(5000)), "reading stopped"),
    ],
    ids=range(7),
)
def test_limits(errors, text, words):
    assert any(words in problem.message for problem in errors(text))


def test_advice_is_worked_out_only_for_the_errors_that_are_reported(errors, monkeypatch):
    asked = []
    monkeypatch.setattr("lessonkit.spec.advice.closest", lambda word, _: asked.append(word))
    steps = "".join(f"- run: R\n  k{n}: x\n" for n in range(1000))
    assert len(errors(f"title: T\nsteps:\n{steps}")) == 201
    assert len(set(asked)) == 200


def test_a_long_lesson():
    steps = STARTER.partition("steps:\n")[2]
    assert len(parse_lesson(f"title: T\nsteps:\n{steps * 500}".encode(), "l").steps) == 2000


def test_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(LessonError, match="cannot be read"):
        read_lesson(tmp_path / "gone.yaml")


def test_course_defaults(tmp_path, write):
    assert read_course(tmp_path).paper == "A4"
    assert read_course(write("# later\n", "course.yaml").parent).accent == "#1d4e89"


@pytest.mark.parametrize("accent", ["#AA3300", '"#a30"', "aa3300", " #aa3300  # rust"])
def test_course_settings(write, accent):
    text = f"paper: letter\naccent: {accent}\nlang: no\nlabels:\n  predict: Gjett\n"
    course = read_course(write(text, "Course.YML").parent)
    assert (course.paper, course.accent, course.lang) == ("Letter", "#aa3300", "no")
    assert course.labels == {"predict": "Gjett"}


def test_course_errors_come_together(write):
    text = "paper: A5\naccent: bluish\nlang: pt_BR\nlabels:\n  predcit: x\ncolour: x\n"
    with pytest.raises(LessonError) as caught:
        read_course(write(text, "course.yaml").parent)
    words = ["`A4` or `Letter`", "hex digits", "`pt-BR`?", "`predict`?", "`accent`?"]
    assert [problem.at.line for problem in caught.value.problems] == [1, 2, 3, 5, 6]
    for word, problem in zip(words, caught.value.problems, strict=True):
        assert word in f"{problem.message}\n{problem.detail}"


def test_a_label_named_by_its_english_word(write):
    with pytest.raises(LessonError) as caught:
        read_course(write("labels:\n  name: Nombre\n", "course.yaml").parent)
    assert caught.value.problems[0].detail.startswith("Did you mean `student_name`?")


@pytest.mark.parametrize("code", ["if x: print(x)", "d[1: 2]", '{"a": 1}', "x: int = 2", "lambda x: x"])
def test_code_to_match_may_hold_a_colon(step, code):
    assert step(f"match:\n  - {code}").match[0].code == code


def test_order_names_lessons_as_their_files_do(write):
    for name in ("loops.yaml", "cafe\u0301.yml", "Sums.yaml"):
        write("", name)
    folder = write("order: [sums, loops.yaml, café, later]", "course.yaml").parent
    assert read_course(folder).order == ["Sums", "loops", "cafe\u0301", "later"]


@pytest.mark.parametrize(("order", "advice"), [("[lopos]", "`loops`?"), ("loops, sums", "[loops, sums]")])
def test_slips_in_the_order(write, order, advice):
    write("", "loops.yaml")
    with pytest.raises(LessonError) as caught:
        read_course(write(f"order: {order}", "course.yaml").parent)
    assert advice in caught.value.problems[0].detail

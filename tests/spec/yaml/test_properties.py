import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonkit.places import TEMPLATES
from lessonkit.problems import LessonError
from lessonkit.spec.excerpt import excerpt
from lessonkit.spec.read import parse_lesson, read_leniently
from lessonkit.spec.source import UNSHOWABLE
from lessonkit.spec.yaml.write import dump_value

STARTER = (TEMPLATES / "starter" / "lesson.yaml").read_text(encoding="utf-8")
SIGNS = [
    *"-?:,[]{}#&*!|>'\"%@`\\ \t\n\xa0\ufeff",
    ": ",
    " #",
    "- ",
    "\n  ",
    "---",
    "# =>",
    "{{ n }}",
    "\\n",
    "C:\\t",
]
SIGNS += ["answer: ", "output: 1", "<<: ", "&a ", "*a", "a", "5", "é", "🐧", "\u3000"]
awkward = st.lists(st.sampled_from(SIGNS), max_size=8).map("".join)
texts = awkward | st.text().map(lambda text: UNSHOWABLE.sub("", text))


@st.composite
def damaged(draw):
    text = STARTER
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(awkward) + text[start + draw(st.integers(0, 12)) :]
    return text.encode()


@settings(max_examples=400)
@given(st.binary() | awkward.map(str.encode) | damaged())
def test_any_bytes_give_a_lesson_or_located_errors(tmp_path, data):
    path = tmp_path / "l.yaml"
    path.write_bytes(data)
    lesson, problems = read_leniently(path)
    assert lesson or problems
    assert lesson is None or all(step.title is not None for step in lesson.steps)
    for problem in problems:
        assert problem.at.file == str(path)
        assert 1 <= problem.at.line <= data.count(b"\n") + data.count(b"\r") + 1
        assert "\n" not in problem.message
        assert excerpt(problem).count("\n") <= 1


@settings(max_examples=400)
@given(texts)
def test_any_text_comes_back_from_dump_value(text):
    keys = "".join(
        f"    {key}:{dump_value(text, 4, key)}\n" for key in ("code", "output", "ask", "answer", "callout")
    )
    items = "".join(f"    {key}:\n      -{dump_value(text, 6)}\n" for key in ("options", "cards", "match"))
    written = f"title:{dump_value(text, 0)}\nsteps:\n  - slide: S\n{keys}{items}"
    lesson = parse_lesson(written.encode(), "l")
    step = lesson.steps[0]
    assert {lesson.title, step.code, step.output, step.ask, *step.answer, step.callout.text} == {text}
    assert {*step.options, step.cards[0].text, step.match[0].code} == {text}
    assert yaml.load(written, yaml.CBaseLoader)["steps"][0]["options"] == [text]


@settings(max_examples=400)
@given(awkward.map(lambda text: text.replace("\n", "").strip()), st.sampled_from(["ask", "output"]))
def test_a_line_is_never_changed_silently(text, key):
    try:
        read = getattr(
            parse_lesson(f"title: T\nsteps:\n- run: R\n  {key}: {text}\n".encode(), "l").steps[0], key
        )
    except LessonError:
        return
    typed = read.with_quotes or read
    rest = text.removeprefix(typed)
    assert text.startswith(typed)
    assert not rest or rest.lstrip().startswith("#") or (text[0] in "|&" and not read)


def test_styles():
    assert dump_value("61 from 28", 4) == " 61 from 28"
    assert dump_value("x = 1\n", 4, "code") == " |\n      x = 1"
    assert dump_value("x = 1", 4, "code") == " |-\n      x = 1"

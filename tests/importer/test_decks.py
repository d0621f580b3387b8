import base64
import io

import pytest
from PIL import Image

from lessonkit.importer.convert import import_markdown
from lessonkit.problems import LessonError, SetupError

MARP = "---\nmarp: true\n---\n"


def png():
    Image.new("RGB", (4, 4)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize("name", ["deck", "lesson"])
def test_the_samples_become_tidy_lessons(name, samples, imported):
    result = imported(samples / f"{name}.md")
    assert result.text == (samples / f"{name}.yaml").read_text(encoding="utf-8")
    assert result.report.problems == ()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_files_give_the_same_lesson(encoding, samples, imported):
    text = (samples / "lesson.md").read_text(encoding="utf-8")
    assert imported(text.replace("\n", "\r\n").encode(encoding)).text == imported(text).text


@pytest.mark.parametrize(
    ("source", "titles"),
    [
        (f"{MARP}## A\n\n```text\n---\n```\n\n## Inner\n\n***\n\nB\n---\n\nb", ["A", "B"]),
        ("---\nheadingDivider: 2\n---\n## A\na\n### Inner\n## B\nb", ["A", "B"]),
        ("<!-- headingDivider: [3] -->\n## A\na\n## Inner\n### B\nb", ["A", "B"]),
        ("---\n\n## A\n\nSome words.\n\n---\n\n## B\n\nb", ["A", "B"]),
        (f"{MARP}## A\n\na\n\n---\n\nno title", ["A", "A"]),
    ],
)
def test_slides_divide_where_marp_divides_them(source, titles, imported):
    assert [step["slide"] for step in imported(source).steps] == titles


@pytest.mark.parametrize(
    ("title", "step"),
    [
        ("🔮 Predict: Birds (4 min)", {"predict": "Birds", "minutes": "4"}),
        ("2. Investigate", {"investigate": "2. Investigate"}),
        ("Birds — Modify", {"modify": "Birds — Modify"}),
        ("Quick check 2", {"check": "Quick check 2"}),
        ("Running totals", {"slide": "Running totals"}),
        ("Make sure to save", {"slide": "Make sure to save"}),
        ("<!-- fit --> **Big** `code` &amp; __init__", {"slide": "Big `code` & __init__"}),
    ],
)
def test_the_stage_comes_from_the_title(title, step, imported):
    assert imported(f"## {title}\n\nWords.").steps == [step | {"text": "Words."}]


def test_a_new_line_is_a_break_in_marp_alone(imported):
    body = "## A\n\nRoses are red\nviolets are blue"
    assert imported(MARP + body).steps[0]["text"] == "Roses are red\\\nviolets are blue\n"
    assert imported(body).steps[0]["text"] == "Roses are red\nviolets are blue\n"


def test_no_break_spaces_are_spaces(samples, imported):
    text = (samples / "lesson.md").read_text(encoding="utf-8")
    assert imported(text.replace(" ", "\xa0")).text == imported(text).text


def test_directives_are_dropped_and_notes_are_kept(imported):
    (step,) = imported(f"{MARP}## A\n\n<!--\n_class: lead\npaginate: false\nAim: go slowly\n-->").steps
    assert step == {"slide": "A", "notes": "Aim: go slowly"}


def test_formulas_turn_maths_on(imported):
    lesson = imported("## Key terms\n\n- **Mean**: the $\\bar{x}$\n\n## Cost\n\n$5 or $10").lesson
    assert lesson["maths"] == "yes"


def test_pictures_are_copied_and_lose_marps_keywords(imported, write, tmp_path):
    write(png(), "old/img/my cat.png")
    write(png(), "shared/dog.png")
    embedded = "data:image/png;base64," + base64.b64encode(png()).decode()
    slides = [
        "![bg right:40% A cat](img/my%20cat.png)",
        '<img src="../shared/dog.png" alt="A dog">',
        f"![A dot]({embedded})",
    ]
    result = imported(MARP + "\n\n---\n\n".join(f"## A\n\n{slide}" for slide in slides))
    assert [step["alt"] for step in result.steps] == ["A cat", "A dog", "A dot"]
    assert [(tmp_path / "new0" / step["image"]).read_bytes() for step in result.steps] == [png()] * 3


def test_a_picture_that_cannot_be_had_is_named_and_listed(imported):
    result = imported("## A\n\n![A cat](https://example.org/cat.png)")
    assert result.steps[0]["text"] == "A cat `https://example.org/cat.png`"
    assert result.warnings[0].at.line == 3


def test_nothing_is_overwritten(samples, write, tmp_path):
    mine = write("mine", "new/heights.csv")
    for target in mine, tmp_path / "new" / "deck.yaml":
        with pytest.raises(SetupError, match=r"heights\.csv"):
            import_markdown(samples / "deck.md", target)
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "mine"


@pytest.mark.parametrize(("content", "line"), [(b"# A\n\ncaf\xe9 noir", 3), (b"\n\n", 1)])
def test_unreadable_input_is_a_located_error(content, line, write, tmp_path):
    with pytest.raises(LessonError) as caught:
        import_markdown(write(content, "deck.md"), tmp_path / "deck.yaml")
    assert caught.value.problems[0].at.line == line
    assert not (tmp_path / "deck.yaml").exists()


@pytest.mark.parametrize(
    ("source", "target", "words"),
    [
        ("deck.md", "course.yaml", "not taken for a lesson"),
        ("deck.md", "folder", "does not end in .yaml"),
        ("deck.md", "LOOPS.yml", "exists already"),
        ("deck.md", "aux.yaml", "Windows"),
        ("deck.pptx", "deck.yaml", "not Markdown"),
    ],
)
def test_names_that_would_not_give_a_lesson(write, tmp_path, source, target, words):
    write("", "loops.yaml")
    with pytest.raises(SetupError, match=words):
        import_markdown(write("# Deck\n\n## One\n", source), tmp_path / target)
    assert not (tmp_path / target).exists()

import json
from pathlib import Path

import pytest

from lessonkit.cli.main import main
from lessonkit.problems import SetupError
from lessonkit.spec.editor.schema import lesson_schema
from lessonkit.spec.editor.starter import create_lesson
from lessonkit.spec.read import read_lesson


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "path", "title"),
    [
        ("for-loops", "lessons/for-loops.yaml", "For loops"),
        ("v1.2", "lessons/v1.2.yaml", "V1.2"),
        ("here.yml", "here.yml", "Here"),
        ("year 9/циклы", "year 9/циклы.yaml", "Циклы"),
        ("[1] a #2", "lessons/[1] a #2.yaml", "[1] a #2"),
    ],
)
def test_where_it_goes(name, path, title):
    assert create_lesson(name) == Path(path)
    assert read_lesson(Path(path)).title == title


def test_it_checks_with_no_warning(capsys):
    assert main(["check", str(create_lesson("first"))]) == 0
    assert "warning" not in "".join(capsys.readouterr())


def test_editors_find_the_schema():
    path = create_lesson("first")
    name = path.read_text().split("\n")[0].removeprefix("# yaml-language-server: $schema=")
    assert json.loads((path.parent / name).read_text()) == lesson_schema()


@pytest.mark.parametrize(
    "name", ["mine", "MINE", "lessons/mine.yml", "course", "con", ".hidden", "", "a/", ".."]
)
def test_it_never_overwrites_or_writes_what_cannot_be_built(write, name):
    mine = write("my work", "lessons/mine.yaml")
    with pytest.raises(SetupError):
        create_lesson(name)
    assert mine.read_text() == "my work"
    assert list(mine.parent.iterdir()) == [mine]

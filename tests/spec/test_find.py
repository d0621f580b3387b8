import subprocess
import sys
from pathlib import Path

import pytest

from lessonkit.problems import SetupError
from lessonkit.spec.find import course_file, find_lessons, name_problems


def test_a_folder_gives_its_lessons_once_and_in_order(write):
    lessons = ["a.yml", "B.YAML", "урок 1.yaml"]
    others = [
        "Course.yml",
        ".hidden.yaml",
        "._a.yaml",
        "~$a.yaml",
        "#a.yaml",
        "a.yaml~",
        "a.csv",
        "in/c.yaml",
    ]
    folder = [write("", f"my lessons/{name}") for name in others + lessons][-1].parent
    found = find_lessons([folder, folder / "in" / ".." / "a.yml", folder / "Course.yml"])
    assert found == [folder / name for name in lessons]
    assert course_file(folder) == folder / "Course.yml"
    assert course_file(folder / "in") is None


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("lessons/loop.yaml", "Did you mean `loops.yaml`"),
        ("lessons/loops", "Did you mean `loops.yaml`"),
        ("loops", "Did you mean `lessons.loops.yaml`"),
        ("lesons", "Did you mean `lessons`"),
        ("nowhere", "lessonkit new"),
        ("lessons/empty", "holds no lesson"),
        (".", "lessons`"),
        ("lessons/deck.md", "lessonkit import"),
        ("lessons/empty/data.csv", "ends in .yaml"),
        ("lessons/course.yaml", "Name its folder"),
    ],
)
def test_wrong_paths_say_what_to_do(write, tmp_path, name, words):
    for file in ("loops.yaml", "deck.md", "course.yaml", "empty/data.csv"):
        write("", f"lessons/{file}")
    with pytest.raises(SetupError, match=words):
        find_lessons([tmp_path / name])


def test_a_pattern_that_the_shell_left_alone(write):
    first, *_ = [write("", name) for name in ("week1.yaml", "other.yaml", "week1.csv")]
    assert find_lessons([first.with_name("week*")]) == [first]


def test_two_course_files(write):
    write("", "course.yaml")
    with pytest.raises(SetupError, match="Keep one"):
        course_file(write("", "course.yml").parent)


@pytest.mark.parametrize(
    "name", ["x/LOOPS", "cafe\u0301", "con", "Aux.1", "a?", "a.", "a ", "Runtime", "index.html"]
)
def test_names_that_cannot_be_a_folder(name):
    sound = [Path(f"{each}.yaml") for each in ("loops", "café", "console", "index", "v1.2")]
    (problem,) = name_problems([*sound, Path(f"{name}.yml")])
    assert problem.at.file == str(Path(f"{name}.yml"))


def test_finding_imports_no_parser():
    code = "import sys, lessonkit.spec.find; print({'yaml', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

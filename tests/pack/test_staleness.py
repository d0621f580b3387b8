"""A pack is rebuilt when anything that can change it has changed, and only then."""

import re
import subprocess
import sys
import venv

import pytest

from lessonkit.run.engine import SMALL_PACKAGE
from support.commands import LESSON, contents

QUICK = ("--only", "slides.md,handout.html,index.html")


def built(course, *arguments):
    return re.findall(r"\] (\w+): built", course.build(*QUICK, *arguments))


@pytest.mark.parametrize(
    ("content", "name", "rebuilt"),
    [
        (LESSON.replace("print(", "print(0 + "), "lessons/sums.yaml", ["sums"]),
        ("3\n2\n1\n", "lessons/numbers.txt", ["sums"]),
        ("paper: Letter\n", "lessons/course.yaml", ["other", "sums"]),
        ("p { color: red; }\n", "templates/slides/theme.css.j2", ["other", "sums"]),
        ("unrelated", "lessons/notes.txt", []),
        (LESSON, "lessons/sums.yaml", []),
    ],
)
def test_a_changed_file(course, content, name, rebuilt):
    built(course)
    course.save(content, name)
    assert built(course) == rebuilt
    assert built(course) == []


def test_editing_one_lesson_rewrites_that_lesson_and_the_index(course):
    built(course)
    before = contents(course.out)
    course.save(LESSON.replace("Sums", "Totals"), "lessons/sums.yaml")
    built(course)
    after = contents(course.out)
    assert {name.split("/")[1] for name in after if after[name] != before[name]} == {"sums", "index.html"}


def test_a_changed_picture_or_logo(course):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="{}"/>'
    course.save("logo: logo.svg\n", "lessons/course.yaml")
    course.save(drawing.format(40), "lessons/logo.svg")
    built(course)
    index = (course.out / "student/index.html").read_bytes()
    course.save(drawing.format(50), "lessons/logo.svg")
    assert built(course) == ["other", "sums"]
    assert (course.out / "student/index.html").read_bytes() != index


def test_another_interpreter_or_a_new_package(course):
    built(course)
    venv.create(course.root / "class")
    python = next(course.root.glob("class/*/python" + (".exe" if sys.platform == "win32" else "")))
    assert built(course, "--python", str(python)) == ["other", "sums"]
    assert built(course, "--python", str(python)) == []
    site = next(course.root.glob("class/**/site-packages"))
    (site / "new_package-1.0.dist-info").mkdir()
    assert built(course, "--python", str(python)) == ["other", "sums"]


def test_an_edit_inside_a_large_installed_package(course):
    venv.create(course.root / "class")
    python = str(next(course.root.glob("class/*/python" + (".exe" if sys.platform == "win32" else ""))))
    site = next(course.root.glob("class/**/site-packages")).relative_to(course.root)
    parts = [f"part{number}" for number in range(SMALL_PACKAGE + 1)]
    for part in parts:
        course.save("VALUE = 1\n", f"{site}/large/{part}.py")
    course.save(f"from . import {', '.join(parts)}\n", f"{site}/large/__init__.py")
    step = "- run: R\n  code: import large; print(large.part3.VALUE)\n  output: 1\n"
    course.save(f"title: T\nsteps:\n{step}", "lessons/other.yaml")
    built(course, "--python", python)
    assert built(course, "--python", python) == []
    course.save("VALUE = 22\n", f"{site}/large/part3.py")
    assert "other.yaml:" in course.build(*QUICK, "--python", python, status=1)


def test_a_new_lessonkit(course, monkeypatch):
    monkeypatch.setattr("lessonkit.pack.stamps.PACKAGE", course.save("1", "package/module.py").parent)
    built(course)
    course.save("22", "package/module.py")
    assert built(course) == ["other", "sums"]


def test_no_cache_and_a_deleted_output(course):
    built(course)
    assert built(course, "--no-cache") == ["other", "sums"]
    (course.out / "student/sums/slides.md").unlink()
    assert built(course) == ["sums"]


def test_a_link_to_a_lesson_that_has_gone_is_noticed(course):
    course.save(LESSON + "links:\n  - lesson: other\n    text: Next\n", "lessons/sums.yaml")
    built(course)
    (course.root / "lessons/other.yaml").unlink()
    assert "sums.yaml:" in course.build(*QUICK, status=1)


@pytest.mark.parametrize("damage", [b"", b"\xff\x00", b"12\n[]"])
def test_damaged_records_are_rebuilt(course, damage):
    built(course)
    before = contents(course.out)
    for record in (course.out / ".lessonkit/records").iterdir():
        record.write_bytes(damage)
    assert built(course) == ["other", "sums"]
    assert contents(course.out) == before


def test_warnings_come_again_when_nothing_is_rebuilt(course):
    course.save(
        "title: T\nminutes: 50\nsteps:\n  - slide: S\n    minutes: 5\n    text: Hi\n", "lessons/other.yaml"
    )
    course.build(*QUICK)
    said = course.build(*QUICK)
    assert "warning:" in said and "2 lessons up to date" in said


def test_a_build_with_nothing_to_do_loads_no_heavy_library(course):
    built(course)
    script = (
        f"import sys; from lessonkit.cli.main import main; main(['build', *{QUICK!r}]);"
        "heavy = {'pydantic', 'jinja2', 'yaml', 'pygments', 'rich', 'docx', 'pypdf', 'lessonkit.document'};"
        "print(sorted(heavy & set(sys.modules)))"
    )
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "up to date" in said and said.endswith("[]\n")

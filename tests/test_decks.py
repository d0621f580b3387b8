"""The committed decks, and what a reader can do with them."""

import re
import shutil
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from lessonkit.formats.slides import slides_md
from support.decks import COURSE, ROOT


@pytest.mark.parametrize("lesson", COURSE, ids=lambda path: path.stem)
def test_the_committed_decks_are_fresh(lesson, view_of):
    def portable(deck):
        # PNG bytes differ between systems, and a traceback's carets between versions of Python.
        return re.sub(r"base64,\S+|^ *[~^]+\n", "", deck, flags=re.M)

    committed = (ROOT / "decks/teacher" / lesson.stem / "slides.md").read_text(encoding="utf-8")
    assert portable(committed) == portable(slides_md(view_of(lesson))), "Run `make`, and commit decks/."


@pytest.mark.parametrize(
    ("title", "printed"), [("Three mystery birds", "Chinstrap"), ("Score every bird", "324 of 342")]
)
def test_code_cut_from_the_deck_runs_by_itself(title, printed, view_of, tmp_path):
    slide = slides_md(view_of(COURSE[0], "student")).split(f"## {title}\n")[1]
    program = next(token.content for token in MarkdownIt().parse(slide) if token.info == "python")
    shutil.copy(ROOT / "lessons/penguins.csv", tmp_path)
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert printed in done.stdout.splitlines()

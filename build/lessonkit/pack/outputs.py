"""Everything that a build writes. A new format is one module or template, and one row here."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from lessonkit.problems import SetupError
from lessonkit.spec.suggest import suggest

Folder = Literal["teacher", "student"]
FOLDERS: tuple[Folder, ...] = ("teacher", "student")


class Needs(IntEnum):
    """Each includes those before it."""

    NOTHING = 0
    FONTS = 1  # Welcome, but the file can be made without them.
    NODE = 2
    BROWSER = 3


class Output(NamedTuple):
    folder: Folder
    name: str
    audience: Literal["student", "study", "teacher"]
    format: str
    """`module.function` in `lessonkit.formats`. Named, so that a build loads only what it makes."""
    needs: Needs = Needs.NOTHING
    on_request: bool = False
    """Made when `--only` names it, and kept up to date from then on."""
    runs_code: bool = False
    """It loads its edition's `runtime/`."""

    @property
    def id(self) -> str:
        return f"{self.folder}/{self.name}"


LESSON_OUTPUTS = (
    Output("teacher", "slides.md", "teacher", "deck.slides_md"),
    Output("teacher", "slides.html", "teacher", "deck.slides_html", Needs.NODE, runs_code=True),
    Output("teacher", "slides.pdf", "teacher", "deck.slides_pdf", Needs.BROWSER),
    Output("teacher", "slides.pptx", "teacher", "powerpoint.deck.slides_pptx"),
    Output("teacher", "answers.pdf", "teacher", "handout.handout_pdf", Needs.BROWSER),
    Output("teacher", "plan.pdf", "teacher", "plan.plan_pdf", Needs.BROWSER),
    Output("teacher", "study.html", "study", "study.study_html", Needs.FONTS, runs_code=True),
    Output("teacher", "solutions", "teacher", "files.solution_files"),
    Output("teacher", "sheets.pdf", "teacher", "sheets.sheets_pdf", Needs.BROWSER, on_request=True),
    Output("student", "slides.md", "student", "deck.slides_md"),
    Output("student", "slides.html", "student", "deck.slides_html", Needs.NODE, runs_code=True),
    Output("student", "slides.pdf", "student", "deck.slides_pdf", Needs.BROWSER),
    Output("student", "handout.html", "student", "handout.handout_html", Needs.FONTS),
    Output("student", "handout.pdf", "student", "handout.handout_pdf", Needs.BROWSER),
    Output("student", "handout.docx", "student", "word.handout.handout_docx"),
    Output("student", "code", "student", "files.student_files"),
    Output("student", "sheets.pdf", "student", "sheets.sheets_pdf", Needs.BROWSER, on_request=True),
)

# These stand beside the lessons' folders. pack/course.py makes them.
BOOKLET = Output("student", "booklet.pdf", "student", "booklet.booklet", Needs.BROWSER, on_request=True)
INDEXES = tuple(Output(folder, "index.html", folder, "index.index_html", Needs.FONTS) for folder in FOLDERS)

OUTPUTS = (*LESSON_OUTPUTS, BOOKLET, *INDEXES)
BY_ID = {output.id: output for output in OUTPUTS}


def choose(names: Sequence[str]) -> tuple[Output, ...]:
    """The outputs that `--only` names."""
    chosen: set[Output] = set()
    for typed in names:
        name = typed.strip().replace("\\", "/").rstrip("/")
        found = {output for output in OUTPUTS if name in (output.name, output.id, output.folder)}
        if not found:
            known = list(dict.fromkeys(output.name for output in OUTPUTS))
            raise SetupError(
                f"--only: there is no output `{typed}`.{suggest(name, [*known, *BY_ID])}\n"
                f"The outputs are {', '.join(known)}."
            )
        chosen |= {output for output in found if name != output.folder or not output.on_request}
    if BOOKLET in chosen:
        chosen.add(BY_ID["student/handout.pdf"])
    return tuple(output for output in OUTPUTS if output in chosen)

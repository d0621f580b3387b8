"""Turns a deck, a document or a notebook into a lesson file. It runs no code, and mends none."""

from dataclasses import dataclass
from pathlib import Path

from lessonkit.importer.assets import Assets
from lessonkit.importer.drafts import draft_steps
from lessonkit.importer.emit import Keys, lesson_yaml
from lessonkit.importer.hiding import fold_answers, hide_labelled
from lessonkit.importer.lesson_keys import file_keys, front_keys, is_notebook
from lessonkit.importer.pieces import Listing, Remarks
from lessonkit.importer.programs import link
from lessonkit.importer.questions import find_questions
from lessonkit.importer.read.source import read_source
from lessonkit.importer.results import attach_results
from lessonkit.importer.slides import Slide, split
from lessonkit.importer.steps import StepWriter
from lessonkit.problems import Problem, SetupError
from lessonkit.spec.find import require_free


@dataclass(frozen=True, slots=True)
class Imported:
    problems: list[Problem]
    """Warnings, at the source's lines, about all that the author should look at."""
    steps: int


def import_lesson(source: Path, target: Path) -> Imported:
    """Writes `target`, and copies the files that it needs beside it. No file is ever overwritten."""
    require_free(target, "Choose another name with --out.")
    remarks = Remarks(str(source))
    assets = Assets(source, target, remarks)
    lesson, steps = _convert(source, assets, remarks)
    try:
        assets.copy()
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("x", encoding="utf-8", newline="\n") as file:
            file.write(lesson_yaml(lesson, remarks.unplaced))
    except OSError as error:
        raise SetupError(f"{error.filename or target} cannot be written: {error.strerror}.") from None
    return Imported(sorted(set(remarks.problems)), steps)


def _convert(source: Path, assets: Assets, remarks: Remarks) -> tuple[Keys, int]:
    try:
        outline = read_source(source, remarks)
    except RecursionError:
        raise remarks.error(1, "this file's blocks are nested too deeply", "Use fewer levels.") from None
    slides = split(outline.pieces, outline.settings.get("headingDivider", ""), outline.is_marp)
    for slide in slides:
        hide_labelled(slide)
    for slide in (slides := fold_answers(slides, remarks)):
        attach_results(slide)
        pieces = (assets.picture(p, outline.is_marp) if p.kind == "picture" else p for p in slide.pieces)
        slide.pieces = [piece for piece in pieces if piece]
    if not (slides := [slide for slide in slides if slide.title or slide.pieces]):
        raise remarks.error(1, "this file holds no slides or text to import")
    lesson = front_keys(slides, outline.settings, source.stem)
    _give_titles(slides, str(lesson["title"]))

    titles = {piece: slide.title for slide in slides for piece in slide.pieces if isinstance(piece, Listing)}
    shown = "\n".join(piece.text for slide in slides for piece in slide.visible)
    lesson |= file_keys(list(titles), shown, assets, remarks)
    link(list(titles), set(assets.data))
    notebook = is_notebook(list(titles))

    for slide in slides:
        find_questions(slide)
    drafts = [
        (slide, index, each) for slide in slides for index, each in enumerate(draft_steps(slide, notebook))
    ]
    writer = StepWriter(titles, notebook, remarks)
    steps = [writer.step(slide, draft, is_first=index == 0) for slide, index, draft in drafts]
    return lesson | {"notebook": notebook and "yes", "steps": steps, "snippets": writer.finish()}, len(steps)


def _give_titles(slides: list[Slide], section: str) -> None:
    """Gives a slide with no heading the name of its box, or the title of the section that it goes on with."""
    for slide in slides:
        slide.title = slide.title or (slide.is_inset and slide.opening.text) or section
        if not slide.is_inset:
            section = slide.title

"""Turns a Marp deck or a Markdown lesson into a lesson file. It runs no code."""

from dataclasses import dataclass
from pathlib import Path

from lessonkit.importer.assets import Assets
from lessonkit.importer.drafts import Drafter
from lessonkit.importer.emit import Keys, lesson_yaml
from lessonkit.importer.front import front_keys
from lessonkit.importer.hiding import hide_answers
from lessonkit.importer.listings import find_listings
from lessonkit.importer.needs import code_keys
from lessonkit.importer.parse import parse
from lessonkit.importer.pieces import Leftovers
from lessonkit.importer.reveals import fold_reveals
from lessonkit.importer.slides import split
from lessonkit.importer.steps import step_keys
from lessonkit.problems import LessonError, Position, Problem, SetupError
from lessonkit.spec.find import ENDINGS, require_free
from lessonkit.spec.source import open_source, read_bytes

_NOT_MARKDOWN = (".pptx", ".ppt", ".docx", ".doc", ".odp", ".odt", ".key", ".pdf", ".ipynb", *ENDINGS)


@dataclass(frozen=True, slots=True)
class Imported:
    problems: list[Problem]
    """Warnings, at the deck's lines, about what could not be placed."""
    steps: int


def import_markdown(source: Path, target: Path) -> Imported:
    """Writes `target`, and copies the files that it needs beside it. No file is ever overwritten."""
    if source.suffix.lower() in _NOT_MARKDOWN:
        raise SetupError(f"{source} is not Markdown. Name a Marp deck or a Markdown lesson.")
    require_free(target, "Choose another name with --out.")
    leftovers = Leftovers(str(source))
    assets = Assets(source, target, leftovers)
    lesson, steps = _convert(source, assets, leftovers)
    try:
        assets.copy()
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("x", encoding="utf-8", newline="\n") as file:
            file.write(lesson_yaml(lesson | {"steps": steps}, leftovers.words))
    except OSError as error:
        raise SetupError(f"{error.filename or target} cannot be written: {error.strerror}.") from None
    return Imported(sorted(set(leftovers.problems)), len(steps))


def _convert(source: Path, assets: Assets, leftovers: Leftovers) -> tuple[Keys, list[Keys]]:
    deck = split(parse(_read(source), str(source)), leftovers)
    for slide in deck.slides:
        hide_answers(slide)
    deck.slides = fold_reveals(deck.slides)
    for slide in deck.slides:
        pieces = (assets.picture(p, deck.is_marp) if p.kind == "image" else p for p in slide.pieces)
        slide.pieces = [piece for piece in pieces if piece]
    deck.slides = [slide for slide in deck.slides if slide.title or slide.pieces or slide.tags]
    if not deck.slides:
        raise LessonError(Problem(Position(str(source)), "this file holds no slides or text to import"))
    lesson = front_keys(deck, source.stem, leftovers)
    title = str(lesson["title"])
    for slide in deck.slides:
        title = slide.title = slide.title or title
    listings = [listing for slide in deck.slides for listing in find_listings(slide)]
    lesson |= code_keys([listing.code for listing in listings], assets)
    drafter = Drafter(listings, deck.is_marp)
    drafts = [draft for slide in deck.slides for draft in drafter.drafts(slide)]
    return lesson, [step_keys(draft, draft.slide.title, leftovers) for draft in drafts]


def _read(path: Path) -> str:
    source = open_source(read_bytes(path), str(path))
    if source.problems:
        raise LessonError(*source.problems)
    # Text pasted from a web page has no-break spaces, which neither Markdown nor Python takes for spaces.
    return "\n".join(source.lines).replace("\xa0", " ") + "\n"

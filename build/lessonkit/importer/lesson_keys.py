"""Works out the lesson's own keys: its title, objectives, data files, packages and kind."""

import re
import sys
from importlib.metadata import packages_distributions
from pathlib import PurePosixPath

from lessonkit.importer.assets import Assets
from lessonkit.importer.emit import Keys
from lessonkit.importer.pieces import Listing, Piece, Remarks
from lessonkit.importer.programs import ends_with_a_value, file_names, python_of
from lessonkit.importer.prose import literal, plain, without_facts
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import is_question
from lessonkit.portable.imports import imported_names

# Each program runs all that it uses again, so a longer chain is better as a notebook.
LONGEST_CHAIN = 10
_OBJECTIVES = re.compile(
    r"(?i)\W*(?:(?:learning |lesson )?(?:objectives|outcomes|goals)|success criteria)\W*"
)


def front_keys(slides: list[Slide], settings: dict[str, str], file_name: str) -> Keys:
    """Takes the opening slides that only hold such keys out of the list."""
    first, keys = slides[0], Keys(title="", subtitle="")
    heading = next((slide.title for slide in slides[:3] if slide.level == 1 and not slide.stage), "")
    titles = [literal(settings.get(key, "")) for key in ("title", "subtitle", "description")]
    titles[0] = titles[0] or heading
    notes = [piece for piece in first.pieces if piece.role == "note" and piece.kind == "text"]
    lines = [piece for piece in first.pieces if piece not in notes]
    if slides[1:] and heading == first.title != "" and len(lines) <= 2 and all(map(_is_subtitle, lines)):
        titles = [slides.pop(0).title, *(literal(piece.text) for piece in lines), *first.tags, *titles]
        keys["prepare"] = [without_facts(piece.text) for piece in notes]
    is_list = all(piece.marker and piece.depth == 1 and not piece.role for piece in slides[0].pieces)
    if slides[1:] and is_list and _OBJECTIVES.fullmatch(slides[0].title or slides[0].opening.text):
        keys["criteria"] = [without_facts(piece.text) for piece in slides.pop(0).pieces]
    title, *others = dict.fromkeys([*filter(None, titles)] or [without_facts(file_name)])
    minutes = re.findall(r"\d{1,3}", f"{settings.get('teaching')} {settings.get('exercises')}")
    keys |= {"title": title, "subtitle": " · ".join(others), "minutes": sum(map(int, minutes))}
    author = without_facts(settings.get("author", ""))
    return keys | {
        "lang": settings.get("lang"),
        "maths": settings.get("maths"),
        "credits": author and [author],
    }


def _is_subtitle(piece: Piece) -> bool:
    is_line = piece.is_words and not (piece.role or piece.marker)
    return is_line and len(plain(piece.text)) <= 80 and not is_question(piece.text)


def file_keys(listings: list[Listing], shown: str, assets: Assets, remarks: Remarks) -> Keys:
    """Gives `files` and `requires`. Students get all of `files`, so each must be named in what is `shown`."""
    foreign = set()
    for listing in listings:
        code = python_of(listing)
        modules = {f"{module}.py": module for module in imported_names(code) - sys.stdlib_module_names}
        for name in sorted(file_names(code) | modules.keys()):
            if not (path := assets.find_data(name)):
                foreign.add(modules.get(name, ""))
            elif listing.role and modules.get(name, PurePosixPath(name).name) not in shown:
                advice = "If students may have it, copy it beside the lesson and list it under `files`."
                remarks.warn(listing.line, f"`{name}` is not copied, since only hidden code names it", advice)
            else:
                assets.data[PurePosixPath(name).as_posix()] = path
    projects = packages_distributions() if any(foreign) else {}
    return {
        "files": sorted(assets.data),
        "requires": sorted({projects[m][0] for m in foreign if m in projects}),
    }


def is_notebook(listings: list[Listing]) -> bool:
    """Tells whether the source's code runs in one interpreter that echoes a last value."""
    before: dict[Listing, set[Listing]] = {}
    for listing in listings:
        before[listing] = {part for used in listing.uses for part in (used, *before[used])}
        shows_a_value = ends_with_a_value(listing.text) and (listing.output or "# =>" in listing.text)
        is_built_on = listing.is_cell and (listing.uses or ends_with_a_value(listing.text))
        if not listing.role and (shows_a_value or is_built_on or len(before[listing]) > LONGEST_CHAIN):
            return True
    return False

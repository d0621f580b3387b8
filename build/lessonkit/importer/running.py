"""Runs the programs, and mends how they are stated until a check would agree with the deck."""

import sys
from dataclasses import dataclass
from importlib.metadata import packages_distributions

from lessonkit.importer.assets import Assets
from lessonkit.importer.listings import Listing
from lessonkit.importer.needs import link, names_in
from lessonkit.importer.pieces import Leftovers
from lessonkit.importer.recording import record
from lessonkit.importer.review import review
from lessonkit.importer.transcripts import foresee_input
from lessonkit.pipeline import process
from lessonkit.programs.result import Result
from lessonkit.run.runner import Runner
from lessonkit.spec.models import Lesson
from lessonkit.spec.values import Text

# Each program runs all that it uses again, so a longer chain is better as a notebook.
LONGEST_CHAIN = 10


@dataclass
class CodeKeys:
    """The lesson's keys that its code needs."""

    files: list[str]
    requires: list[str]
    notebook: bool


def run_listings(listings: list[Listing], assets: Assets, runner: Runner, leftovers: Leftovers) -> CodeKeys:
    names = {listing: names_in(listing.code) for listing in listings}
    modules = {module for found in names.values() for module in found.modules}
    wanted = {name for found in names.values() for name in found.files} | {
        f"{module}.py" for module in modules
    }
    data = {name for name in wanted if assets.add_data(name)}
    for listing in listings:
        foresee_input(listing)
    notebook, changed = False, True
    while changed:
        link(listings, names, data)
        active = [listing for listing in listings if not listing.unchecked]
        notebook = notebook or _chain_is_long(active)
        for listing in active:
            listing.echoes = notebook and not listing.piece.role
        results = _run(active, notebook, assets, runner)
        changed = sum(review(listing, result) for listing, result in results.items()) > 0
    for listing, result in results.items():
        record(listing, result, leftovers)
    for listing in listings:
        if listing.unchecked:
            leftovers.warn(listing.piece.line, f"this code is left `unchecked`: {listing.unchecked}")
        if notebook and not listing.piece.role:
            listing.uses = []
    used = {module for listing in listings if not listing.unchecked for module in names[listing].modules}
    foreign = sorted(module for module in used - sys.stdlib_module_names if f"{module}.py" not in data)
    projects = packages_distributions() if foreign else {}
    requires = {projects.get(module, [module])[0] for module in foreign}
    return CodeKeys(
        sorted(assets.data), sorted(requires - set(runner.interpreter.missing(sorted(requires)))), notebook
    )


def _chain_is_long(listings: list[Listing]) -> bool:
    before: dict[Listing, set[Listing]] = {}
    for listing in listings:
        before[listing] = {part for used in listing.uses for part in (used, *before[used])}
        if len(before[listing]) > LONGEST_CHAIN:
            return True
    return False


def _run(listings: list[Listing], notebook: bool, assets: Assets, runner: Runner) -> dict[Listing, Result]:
    """Runs the programs as a lesson that has nothing else in it."""
    if not listings:
        return {}
    ids = {listing: Text(f"listing_{index}") for index, listing in enumerate(listings)}
    steps = []
    for listing, name in ids.items():
        uses = [] if notebook else [ids[used] for used in listing.uses]
        program = {
            "id": name,
            "code": Text(listing.code),
            "uses": uses,
            "input": list(map(Text, listing.input)),
        }
        keys = {"tasks": [{"do": name, "solution": program}]} if listing.piece.role else program
        steps.append({"run": name, **keys})
    lesson = Lesson.model_validate(
        {"title": Text("-"), "files": list(map(Text, assets.data)), "steps": steps}
    )
    lesson.notebook = notebook
    results = process(assets.source, runner, draft=lesson).results
    assert results
    by_name = {
        result.program.name: result
        for result in results.by_program.values()
        if result.program.role != "extra"
    }
    return {listing: by_name[f"{name}.py"] for listing, name in ids.items()}

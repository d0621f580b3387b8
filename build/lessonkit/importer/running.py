"""Runs the programs, and mends how they are stated until a check would agree with the deck."""

import sys
from dataclasses import dataclass
from importlib.metadata import packages_distributions

from lessonkit.importer.assets import Assets
from lessonkit.importer.listings import Listing
from lessonkit.importer.needs import link, names_in
from lessonkit.importer.pieces import Leftovers
from lessonkit.importer.review import review
from lessonkit.importer.settling import settle
from lessonkit.importer.transcripts import foresee_input
from lessonkit.prove.source import split_comments
from lessonkit.run.jobs import Cell, Job, Outcome
from lessonkit.run.runner import Runner

# Each program runs all that it uses again, so a longer chain is better as a notebook.
LONGEST_CHAIN = 10


@dataclass
class Setting:
    """The lesson's keys that its code needs."""

    files: list[str]
    requires: list[str]
    notebook: bool


def run_listings(listings: list[Listing], assets: Assets, runner: Runner, leftovers: Leftovers) -> Setting:
    names = {listing: names_in(listing.code) for listing in listings}
    modules = {module for found in names.values() for module in found.modules}
    wanted = {name for found in names.values() for name in found.files} | {
        f"{module}.py" for module in modules
    }
    data = {name for name in wanted if assets.add_data(name)}
    files = tuple(assets.data.items())
    for listing in listings:
        foresee_input(listing)
    outcomes: dict[Job, Outcome] = {}
    notebook, changed = False, True
    while changed:
        link(listings, names, data)
        active = [listing for listing in listings if not listing.unchecked]
        notebook = notebook or _chain_is_long(active)
        for listing in active:
            listing.echoes = notebook and not listing.piece.role
        groups = _groups(active, notebook)
        jobs = [Job(tuple(_cells(group, own, notebook)), files) for group, own in groups]
        new = [job for job in dict.fromkeys(jobs) if job not in outcomes]
        outcomes |= zip(new, runner.run(new), strict=True)
        seen = [
            (group[index], outcomes[job], index)
            for (group, own), job in zip(groups, jobs, strict=True)
            for index in range(own, len(group))
        ]
        changed = sum(review(*entry) for entry in seen) > 0
    for entry in seen:
        settle(*entry, leftovers)
    for listing in listings:
        if listing.unchecked:
            leftovers.warn(listing.piece.line, f"this code is left `unchecked`: {listing.unchecked}")
        if notebook and not listing.piece.role:
            listing.uses = []
    used = {module for listing in listings if not listing.unchecked for module in names[listing].modules}
    foreign = sorted(module for module in used - sys.stdlib_module_names if f"{module}.py" not in data)
    projects = packages_distributions() if foreign else {}
    requires = {projects.get(module, [module])[0] for module in foreign}
    return Setting(
        sorted(assets.data), sorted(requires - set(runner.interpreter.missing(sorted(requires)))), notebook
    )


def _chain_is_long(listings: list[Listing]) -> bool:
    before: dict[Listing, set[Listing]] = {}
    for listing in listings:
        before[listing] = {part for used in listing.uses for part in (used, *before[used])}
        if len(before[listing]) > LONGEST_CHAIN:
            return True
    return False


def _groups(listings: list[Listing], notebook: bool) -> list[tuple[list[Listing], int]]:
    """What runs in each job, and how much of that is only setup."""
    if notebook:
        cells = [listing for listing in listings if not listing.piece.role]
        for solution in (listing for listing in listings if listing.piece.role):
            solution.uses = solution.uses[-1:]
        places = {cell: index + 1 for index, cell in enumerate(cells)}
        setups = {s: cells[: places[s.uses[0]]] if s.uses else [] for s in listings if s.piece.role}
        solutions = [([*setup, solution], len(setup)) for solution, setup in setups.items()]
        return [(cells, 0), *solutions] if cells else solutions
    setups = {}
    for listing in listings:
        setups[listing] = list(dict.fromkeys(part for used in listing.uses for part in (*setups[used], used)))
    return [([*setup, listing], len(setup)) for listing, setup in setups.items()]


def _cells(group: list[Listing], own: int, notebook: bool) -> list[Cell]:
    return [
        Cell(
            f"cell_{index}.py", split_comments(listing.code)[0], tuple(listing.input),
            echo=listing.echoes, may_fail=notebook or index >= own, by_line=index >= own,
        )
        for index, listing in enumerate(group)
    ]  # fmt: skip

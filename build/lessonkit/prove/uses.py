"""Works out what runs before each program."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from lessonkit.prove.findings import Findings
from lessonkit.prove.script import Script
from lessonkit.spec.suggest import suggest
from lessonkit.spec.values import Text


def link(scripts: Sequence[Script], ids: Mapping[str, Script], findings: Findings) -> None:
    """Sets each script's `setup`. One whose setup cannot be had is left as one that does not run."""
    needs: dict[Script, list[Script]] = {}
    previous: list[Script] = []
    for script in scripts:
        needs[script] = previous.copy() if script.echo or (script.follows_cells and script.runs) else []
        # Later cells must work without one that students are to complete, since they do not get it.
        if script.echo and not script.secret:
            previous = [script]
        for name in script.uses:
            if used := find_id(name, ids, findings):
                needs[script].append(used)
            else:
                script.runs = False
    for script in _in_order(needs, findings):
        script.setup = in_turn(needs[script])
        script.runs = script.runs and all(used.runs for used in needs[script])
    for script in scripts:
        if script.public:
            _refuse_secrets(script, ids, findings)


def in_turn(used: Iterable[Script]) -> tuple[Script, ...]:
    return tuple(dict.fromkeys(part for script in used for part in (*script.setup, script)))


def find_id(name: Text, ids: Mapping[str, Script], findings: Findings) -> Script | None:
    if name not in ids:
        advice = suggest(name, list(ids)).strip() or f"Write `id: {name}` beside the code that you mean."
        findings.error(name.at, f"no code has the id `{name}`", advice)
    elif ids[name].shown_only:
        findings.error(
            name.at, f"`{name}` is not run, so it cannot be used", "Use Python that is not `unchecked`."
        )
    return ids.get(name)


def _in_order(needs: dict[Script, list[Script]], findings: Findings) -> list[Script]:
    while True:
        try:
            return list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            circle: list[Script] = error.args[1]
            last = next(script for script in circle if script.uses)
            chain = " uses ".join(f"`{script.name}`" for script in reversed(circle))
            findings.error(last.uses[0].at, f"`uses` goes round in a circle: {chain}", "Remove one of them.")
            for script in circle:
                script.runs, needs[script] = False, []


def _refuse_secrets(script: Script, ids: Mapping[str, Script], findings: Findings) -> None:
    for name in script.uses:
        used = ids.get(name)
        # Where the used code is public, the error is reported at its own `uses`.
        if used and not used.public and (leak := next((s for s in (used, *used.setup) if s.secret), None)):
            findings.error(
                name.at,
                f"through `{name}`, students would get {leak.secret} (line {leak.at.line})",
                "Move what they need into `snippets`, and use that in both places.",
            )

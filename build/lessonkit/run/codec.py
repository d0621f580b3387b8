"""Results to and from plain lists and dictionaries."""

import base64
import dataclasses
from typing import Any

from lessonkit.run.jobs import CellResult, Outcome, Raised, Run, Stopped, TraceRow, Value


def cell_result(data: dict[str, Any]) -> CellResult:
    steps = data.get("steps", ())
    return CellResult(
        output=data["output"],
        raised=Raised(**data["raised"]) if data.get("raised") else None,
        values=tuple(Value(**{**v, "sides": tuple(v.get("sides", ()))}) for v in data.get("values", ())),
        by_line=tuple(map(tuple, data.get("by_line", ()))),
        steps=tuple(TraceRow(s["line"], tuple(map(tuple, s["variables"])), s["printed"]) for s in steps),
        figures=tuple(base64.b64decode(f) if isinstance(f, str) else f for f in data.get("figures", ())),
        unused_input=data.get("unused_input", 0),
    )


def outcome(data: dict[str, Any]) -> Outcome:
    runs = (
        Run(tuple(map(cell_result, run["cells"])), Stopped(**run["stopped"]) if run["stopped"] else None)
        for run in data["runs"]
    )
    return Outcome(tuple(runs), frozenset(data["chance"]), tuple(data["outside"]), tuple(data["modules"]))


def plain(value: Any) -> Any:
    """One level of a value that JSON has no form for."""
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if isinstance(value, frozenset):
        return sorted(value)
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}

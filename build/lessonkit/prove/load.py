"""Turns a spec's code keys into a `Script`, and refuses claims that no run could prove."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from lessonkit.problems import Position
from lessonkit.prove.findings import Findings
from lessonkit.prove.paths import read_file
from lessonkit.prove.script import PYTHON, Script
from lessonkit.spec.models import Program
from lessonkit.spec.values import Text

CODE_LIMIT_MB = 1


def language_of(name: str) -> str:
    name = name.strip().lower()
    return PYTHON if re.fullmatch(r"i?py(thon)? ?[\d.]*", name) else name


def load(spec: Program, name: str, folder: Path, findings: Findings) -> Script | None:
    """None if the keys give no code. `name` serves where they give no `id` or `file`."""
    text, at = spec.code, spec.at_key("code")
    if spec.file is not None:
        if text is not None:
            findings.error(spec.file.at, "`code` and `file` both give the program", "Keep one of them.")
        text, at = _read(spec.file, folder, findings), spec.file.at
        name = PurePosixPath(spec.file).stem
    elif text is None and spec.uses and (spec.facts or spec.asserts):
        text, at = Text(""), spec.at_key("uses")
        _refuse(spec, ("input", "output", "error", "highlight"), "there is no code", _ADD_CODE, findings)
    elif text is None:
        keys = (*_NEED_A_RUN, "id", "language", "unchecked", "highlight")
        _refuse(spec, keys, "there is no code", _ADD_CODE, findings)
        return None
    elif not text.strip():
        findings.error(at, "`code` is empty", "Write `code: |` and indent the program below it.")
    script = Script(
        text or Text(""), at, spec.id or name, language_of(spec.language or PYTHON), runs=text is not None,
        file=None if spec.file is None or text is None else folder / spec.file,
        uses=spec.uses, input=typed_lines(spec.input), output=spec.output, error=spec.error, facts=spec.facts,
        asserts=spec.asserts, updatable=True,
    )  # fmt: skip
    if spec.unchecked is not None:
        leave_unchecked(script, spec.unchecked, spec.unchecked.at, findings)
        _refuse(
            spec, _NEED_A_RUN, "`unchecked` code is not run", "Remove it, or remove `unchecked`.", findings
        )
    elif script.language != PYTHON:
        leave_unchecked(script, f"it is {spec.language}, not Python", at, findings)
        _refuse(spec, _NEED_A_RUN, "only Python is run", "Remove it, and say it in `text`.", findings)
    return script


def typed_lines(values: Iterable[Text]) -> list[Text]:
    """A value of several lines is typed as several."""
    return [
        Text.placed(line, value.line_at(number))
        for value in values
        for number, line in enumerate(value.removesuffix("\n").split("\n"), 1)
    ]


def leave_unchecked(script: Script, reason: str, at: Position, findings: Findings) -> None:
    script.runs, script.shown_only, script.uses = False, True, ()
    if not reason.strip():
        findings.error(
            at, "`unchecked` needs a reason", "Say why, as in `unchecked: part of a longer program`."
        )
    findings.unchecked("runs", script.at, reason)
    claimed = [comment.line for comment in script.comments]
    if script.language != PYTHON:
        claimed = [n for n, line in enumerate(script.source.split("\n"), 1) if re.search(r"#\s*=>", line)]
    for number in claimed:
        message = "this `# =>` cannot be proven, because the code is not run"
        findings.failed("comment", script.text.line_at(number), message, "Remove it, or let the code run.")


_NEED_A_RUN = ("uses", "input", "output", "error", "facts", "assert")
_ADD_CODE = "Add `code` or `file` beside it, or remove it."


def _refuse(spec: Program, keys: tuple[str, ...], because: str, advice: str, findings: Findings) -> None:
    for key in keys:
        if getattr(spec, "asserts" if key == "assert" else key) not in (None, [], {}):
            findings.error(spec.at_key(key), f"`{key}` would be ignored, because {because}", advice)


def _read(name: Text, folder: Path, findings: Findings) -> Text | None:
    if (data := read_file(name, folder, findings, CODE_LIMIT_MB)) is None:
        return None
    try:
        return Text.placed(data.decode("utf-8-sig"), name.at, Position(str(folder / name)))
    except UnicodeDecodeError:
        findings.error(name.at, f"`{name}` is not UTF-8 text", "Open it in an editor and save it as UTF-8.")
        return None

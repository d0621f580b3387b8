"""Takes one lesson through the pipeline, and writes its pack."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lessonkit.document.inline import plain
from lessonkit.document.select import select
from lessonkit.export.toolchain import Toolchain
from lessonkit.formats.outputs import Needs, Output
from lessonkit.formats.runtime import needs_runtime
from lessonkit.formats.shared.products import Files
from lessonkit.pack.stamps import Stamps
from lessonkit.pack.status import Result, Status, relative
from lessonkit.pack.store import Store
from lessonkit.pipeline import process
from lessonkit.problems import SetupError
from lessonkit.prove.report import Report
from lessonkit.run.runner import Runner


def build_lesson(
    status: Status, runner: Runner, toolchain: Toolchain, store: Store, stamps: Stamps
) -> Result:
    spec = status.spec
    processed = process(spec, runner, status.stale, toolchain)
    report = processed.report
    counts = Counter(claim.status for claim in report.claims)
    result = Result(spec, report.problems, counts["proven"], counts["unchecked"], failure=processed.failure)
    if report.document is None or result.failure:
        return result
    made = {output.id: _files(spec, output, content) for output, content in processed.files.items()}
    _remember(status, report, result, store)
    status.record.runs_code = needs_runtime(select(report.document, "teacher"))
    stamp = stamps.lesson(spec, report.sources, report.linked)
    settled = report.repeatable and not stamps.touched_since_start([spec, *report.sources])
    try:
        store.commit(
            spec.stem, status.record, made, _stamps(status.stale, stamp, toolchain) if settled else {}
        )
    except SetupError as error:
        return replace(result, failure=str(error))
    return replace(result, made=status.stale)


def _stamps(outputs: Sequence[Output], stamp: str, toolchain: Toolchain) -> dict[str, str]:
    # A page made without the bundled fonts is made again once they are there.
    return {output.id: stamp for output in outputs if toolchain.packages or output.needs == Needs.NOTHING}


def _files(spec: Path, output: Output, content: bytes | Files) -> Files:
    path = f"{output.folder}/{spec.stem}/{output.name}"
    return (
        {path: content}
        if isinstance(content, bytes)
        else {f"{path}/{name}": data for name, data in content.items()}
    )


def _remember(status: Status, report: Report, result: Result, store: Store) -> None:
    assert report.document
    record, cover = status.record, report.document.cover
    record.spec = relative(status.spec, store.out)
    record.sources = [relative(source, store.out) for source in report.sources]
    record.linked = [relative(lesson, store.out) for lesson in report.linked]
    record.warnings = [[p.at.file, p.at.line, p.at.column, p.message, p.detail] for p in report.problems]
    record.proven, record.unchecked = result.proven, result.unchecked
    record.cover = {
        "title": cover.title,
        "subtitle": cover.subtitle,
        "goal": plain(cover.goal),
        "minutes": cover.minutes,
    }

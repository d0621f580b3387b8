"""Takes one lesson through the pipeline, and writes its pack."""

from collections import Counter
from dataclasses import replace

from lessonkit.document.inline import plain
from lessonkit.document.select import select
from lessonkit.export.toolchain import Toolchain
from lessonkit.formats.outputs import Needs
from lessonkit.formats.runtime import needs_runtime
from lessonkit.pack.stamps import Stamps
from lessonkit.pack.status import Result, Status, relative
from lessonkit.pack.store import Store, files_at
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
    result = Result(
        spec,
        report.problems,
        counts["proven"],
        counts["author"],
        counts["unchecked"],
        failure=processed.failure,
    )
    if report.document is None or result.failure:
        return result
    made = {
        output.id: files_at(f"{output.folder}/{spec.stem}/{output.name}", content)
        for output, content in processed.files.items()
    }
    _remember(status, report, result, store)
    lasting = []
    if report.repeatable and not stamps.touched_since_start([spec, *report.sources]):
        # A page made without the bundled fonts is made again once they are there.
        lasting = [each.id for each in status.stale if toolchain.packages or each.needs == Needs.NOTHING]
    stamp = stamps.lesson(spec, report.sources, report.linked)
    try:
        store.commit(spec.stem, status.record, made, dict.fromkeys(lasting, stamp))
    except SetupError as error:
        return replace(result, failure=str(error))
    return replace(result, made=status.stale)


def _remember(status: Status, report: Report, result: Result, store: Store) -> None:
    assert report.document
    record, cover = status.record, report.document.cover
    record.spec = relative(status.spec, store.out)
    record.sources = [relative(source, store.out) for source in report.sources]
    record.linked = [relative(lesson, store.out) for lesson in report.linked]
    record.warnings = [[p.at.file, p.at.line, p.at.column, p.message, p.detail] for p in report.problems]
    record.proven, record.author, record.unchecked = result.proven, result.author, result.unchecked
    record.runs_code = needs_runtime(select(report.document, "teacher"))
    record.cover = {
        "title": cover.title,
        "subtitle": cover.subtitle,
        "goal": plain(cover.goal),
        "minutes": cover.minutes,
    }

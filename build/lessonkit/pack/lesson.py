"""One lesson's way from its spec to its pack: read and prove, select, lay out, render, export, write."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from lessonkit.document.inline import plain
from lessonkit.document.select import select
from lessonkit.formats.products import Files
from lessonkit.formats.runtime import needs_runtime
from lessonkit.formats.view import View
from lessonkit.pack.examine import Examined, examine
from lessonkit.pack.outputs import Needs, Output
from lessonkit.pack.stamps import Stamps
from lessonkit.pack.status import Result, Status, relative
from lessonkit.pack.store import Store
from lessonkit.pack.workshop import Workshop
from lessonkit.problems import LessonError, SetupError
from lessonkit.prove.report import Report
from lessonkit.run.runner import Runner


def build_lesson(status: Status, runner: Runner, workshop: Workshop, store: Store, stamps: Stamps) -> Result:
    spec = status.spec
    examined = examine(spec, runner)
    report = examined.report
    counts = Counter(claim.status for claim in report.claims)
    result = Result(spec, report.problems, counts["proven"], counts["unchecked"])
    if report.document is None:
        return result
    try:
        views = views_of(examined, status.stale, workshop)
        # Node's work is sent off first, to go on while Python renders the rest.
        outputs = sorted(status.stale, key=lambda output: -output.needs)
        making = {output: workshop.make(output, views[output.audience]) for output in outputs}
        made = {output.id: _files(spec, output, product) for output, product in making.items()}
        _remember(status, report, result, store)
        status.record.runs_code = needs_runtime(views["teacher"].edition)
        stamp = stamps.lesson(spec, report.sources, report.linked)
        settled = report.repeatable and not stamps.touched_since_start([spec, *report.sources])
        store.commit(
            spec.stem, status.record, made, _stamps(status.stale, stamp, workshop) if settled else {}
        )
    except LessonError as error:
        return replace(result, problems=(*report.problems, *error.problems))
    except SetupError as error:
        return replace(result, failure=str(error))
    return replace(result, made=status.stale)


def views_of(examined: Examined, outputs: Sequence[Output], workshop: Workshop) -> dict[str, View]:
    """By audience. The teacher's is always there."""
    report = examined.report
    assert report.document and examined.teacher
    templates = workshop.templates(report.path.parent)
    others = {output.audience for output in outputs} - {"teacher"}
    views: dict[str, View] = {
        audience: View(select(report.document, audience), templates) for audience in others
    }
    return {"teacher": View(examined.teacher, templates, examined.slides), **views}


def _stamps(outputs: Sequence[Output], stamp: str, workshop: Workshop) -> dict[str, str]:
    # A page made without the bundled fonts is made again once they are there.
    return {output.id: stamp for output in outputs if workshop.packages or output.needs == Needs.NOTHING}


def _files(spec: Path, output: Output, product: Future[bytes | Files]) -> Files:
    path, content = f"{output.folder}/{spec.stem}/{output.name}", product.result()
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

"""Takes a lesson through every stage. Each command, and the pytest plug-in, calls `process`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from lessonkit.compose.check import check_lesson
from lessonkit.document.select import Audience, select
from lessonkit.export.toolchain import Toolchain
from lessonkit.formats.outputs import LessonOutput
from lessonkit.formats.shared.products import Files, Product
from lessonkit.formats.shared.view import View
from lessonkit.layout.deck import lay_out
from lessonkit.layout.slides import Slide
from lessonkit.problems import LessonError, SetupError
from lessonkit.prove.report import Report
from lessonkit.run.runner import Runner


@dataclass(frozen=True)
class Processed:
    """What came of a lesson. After an error or a failure, all but `report` and `failure` is empty."""

    report: Report
    slides: tuple[Slide, ...] = ()
    """The teacher's."""
    products: Mapping[LessonOutput, Product] = field(default_factory=dict)
    """Each output as it was rendered."""
    files: Mapping[LessonOutput, bytes | Files] = field(default_factory=dict)
    """Each output as it was exported."""
    failure: str = ""
    """What went wrong on the machine."""


def process(
    path: Path, runner: Runner, outputs: Sequence[LessonOutput] = (), toolchain: Toolchain | None = None
) -> Processed:
    """Checks a lesson and, given a toolchain, makes its outputs. An author's mistakes are never raised."""
    report = check_lesson(path, runner)  # Read, plan, run, prove and compose.
    if report.document is None:
        return Processed(report)
    try:
        audiences: set[Audience] = {"teacher", *(output.audience for output in outputs)}
        editions = {audience: select(report.document, audience) for audience in audiences}
        # The teacher's slides include the student's, so if they fit, all do.
        slides = lay_out(editions["teacher"])
        if toolchain is None:
            return Processed(report, slides)
        templates = toolchain.templates(path.parent)
        views = {audience: View(edition, templates) for audience, edition in editions.items()}
        views["teacher"] = View(editions["teacher"], templates, slides)
        products, exports = {}, {}
        # Node's work is sent off first, to go on while Python renders the rest.
        for output in sorted(outputs, key=lambda output: -output.needs):
            products[output] = output.render(views[output.audience])
            exports[output] = toolchain.export(products[output])
        return Processed(report, slides, products, {output: job.result() for output, job in exports.items()})
    except LessonError as error:
        problems = tuple(sorted((*report.problems, *error.problems)))
        return Processed(replace(report, document=None, problems=problems))
    except SetupError as error:
        return Processed(report, failure=str(error))

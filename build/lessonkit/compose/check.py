"""Checks a lesson: reads it, runs its code, proves its claims and lowers it to a `Document`."""

from dataclasses import replace
from pathlib import Path

from lessonkit.compose import front
from lessonkit.compose.context import Context
from lessonkit.compose.fences import order_fences
from lessonkit.compose.files import Files
from lessonkit.compose.prose import Prose
from lessonkit.compose.steps import StepPlan
from lessonkit.compose.style import checked_style
from lessonkit.document.lesson import Document, Style
from lessonkit.problems import LessonError, has_errors
from lessonkit.prove.findings import Findings
from lessonkit.prove.lab import Lab
from lessonkit.prove.report import Report
from lessonkit.run.runner import Runner
from lessonkit.spec.find import course_file
from lessonkit.spec.models import Course, Lesson
from lessonkit.spec.read import read_course, read_leniently


def check_lesson(path: Path, runner: Runner) -> Report:
    """An author's mistakes are in the report, never raised."""
    lesson, problems = read_leniently(path)
    findings = Findings(list(problems))
    style = _style(path.parent, findings)
    document = _document(lesson, path, style, runner, findings) if lesson else None
    return Report(
        path,
        tuple(sorted(set(findings.problems))),
        tuple(sorted(findings.claims, key=lambda claim: claim.at)),
        findings.safe_updates(),
        None if has_errors(findings.problems) else document,
        tuple(sorted(findings.sources)),
        tuple(sorted(findings.linked)),
        findings.repeatable,
    )


def _style(folder: Path, findings: Findings) -> Style:
    findings.sources.add(course_file(folder) or folder / "course.yaml")
    try:
        course = read_course(folder)
    except LessonError as error:
        findings.problems += error.problems
        course = Course()
    return checked_style(course, folder, findings)


def _document(lesson: Lesson, path: Path, style: Style, runner: Runner, findings: Findings) -> Document:
    lab = Lab(lesson, path.parent, runner, findings)
    prose, private = (Prose(lesson.maths, path.parent, lab.judge.facts, findings) for _ in range(2))
    context = Context(
        lesson, path.parent, style.labels, findings, lab, Files(lab, style.labels), prose, private
    )
    plans = _plan(context)
    lab.run()
    front.warn_of_timings(lesson, findings)
    cover = front.cover(path.stem, context)
    sections = [
        *front.opening(cover.goal, context),
        *(plan.lower() for plan in plans),
        *front.closing(context),
    ]
    style = replace(style, lang=str(lesson.lang)) if lesson.lang else style
    return Document(cover, style, front.preface(context), tuple(sections), context.files.all(lesson.limits))


def _plan(context: Context) -> list[StepPlan]:
    """Tells the lab of everything that must run."""
    lesson, lab = context.lesson, context.lab
    plans = [StepPlan(step, context) for step in lesson.steps]
    for name, snippet in lesson.snippets.items():
        if lab.add(snippet, name, id=name) is None:
            context.findings.error(name.at, f"the snippet `{name}` has no code", "Add `code` or `file`.")
    lab.link()
    last_cell = None
    for plan in plans:
        plan.order(last_cell)
        last_cell = plan.last_cell or last_cell
    front_matter = [
        lesson.goal,
        lesson.criteria,
        lesson.prepare,
        lesson.vocabulary,
        lesson.standards,
        lesson.credits,
    ]
    order_fences(front_matter, None, lesson.maths, lab)
    return plans

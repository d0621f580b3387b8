"""The exercises that a step can ask for."""

from lessonkit.compose.context import Context
from lessonkit.compose.exercises.base import Exercise
from lessonkit.compose.exercises.bug import BugHunt
from lessonkit.compose.exercises.gaps import Gaps
from lessonkit.compose.exercises.match import Matching
from lessonkit.compose.exercises.parsons import ParsonsProblem
from lessonkit.compose.exercises.trace import TraceTable
from lessonkit.prove.script import Script
from lessonkit.spec.models import Step
from lessonkit.spec.values import Text

EXERCISES: tuple[type[Exercise], ...] = (BugHunt, TraceTable, ParsonsProblem, Gaps, Matching)


def exercise_of(step: Step, script: Script | None, context: Context) -> Exercise | None:
    asked = [kind for kind in EXERCISES if getattr(step, kind.key) not in (None, [])]
    if not asked:
        return None
    kind, findings = asked[0], context.findings
    for other in asked[1:]:
        message = f"`{kind.key}` and `{other.key}` are in one step, where one could give the other away"
        findings.error(step.at_key(other.key), message, "Give each exercise a step of its own.")
    if kind.needs and step.code is None and step.file is None:
        message = f"`{kind.key}` is made from the step's code, and there is none"
        findings.failed(kind.key, step.at_key(kind.key), message, "Add `code` or `file`.")
    elif kind.needs == "run" and script and script.shown_only:
        message = f"`{kind.key}` takes its key from a run, and this code is not run"
        findings.failed(kind.key, step.at_key(kind.key), message, "Use Python that is not `unchecked`.")
    else:
        if script and kind.hides_code:
            script.public, script.secret = False, f"the answer to a `{kind.key}` exercise"
        return kind(step, script or Script(Text(""), step.at, ""), context)
    return None

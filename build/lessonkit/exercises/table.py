"""The exercises that a step can ask for."""

from lessonkit.exercises import bug, gaps, match, parsons
from lessonkit.exercises.contract import Exercise
from lessonkit.exercises.trace import exercise as trace

EXERCISES = (
    Exercise("bug", bug.plan, adapt=bug.adapt),
    Exercise("trace", trace.plan, answer_is="the output", adapt=trace.adapt),
    Exercise("parsons", parsons.plan, needs="code", answer_is="the code"),
    Exercise("gaps", gaps.plan, needs="code", answer_is="the code"),
    Exercise("match", match.plan, needs="nothing"),
)

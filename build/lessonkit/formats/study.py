"""study.html: the whole lesson as one page that marks itself."""

import hashlib
from collections import Counter
from dataclasses import asdict

from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, plain
from lessonkit.formats.marking import key_of, marking
from lessonkit.formats.payload import payload
from lessonkit.formats.programs import Asked, carried_over, instructions, programs_of, questions_of, starter
from lessonkit.formats.shared.view import View


def study_html(view: View) -> str:
    edition = view.edition
    asked = {it.question.number: it for section in edition.sections for it in questions_of(section)}
    tasks = [block for block in edition.walk() if isinstance(block, b.Task)]
    data = {
        "lesson": [edition.style.course or edition.cover.title, edition.cover.name],
        "questions": {number: marking(it) for number, it in asked.items()},
        "tests": {task.number: [asdict(test) for test in task.tests] for task in tasks},
    }
    return view.page(
        "study/study.html.j2",
        lesson_page="study.html",
        asked=asked,
        task_count=len(tasks),
        carried=list(carried_over(edition)),
        starter=starter,
        instructions=instructions,
        work=_WorkNames(),
        payload=payload(view, "study", programs_of(edition), data),
    )


class _WorkNames:
    """Names each thing that a student works on, for saved.js: kind, place, wording, material and count.

    No part depends on numbering, so saved work follows its question when the lesson is edited.
    """

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def question(self, title: Inline, asked: Asked) -> str:
        question, _, about = asked
        shown = [
            block.source if isinstance(block, b.Code) else _texts(block)
            for block in (about, *question.blocks)
            if isinstance(block, b.Code | b.Choices | b.Table)
        ]
        key = sorted(key_of(asked))
        return self._name(question.response, title, plain(question.text), [shown, key])

    def task(self, title: Inline, task: b.Task) -> str:
        tests = [[test.input, test.output, test.call, test.value] for test in task.tests]
        return self._name(
            "task", title, plain(task.text), [task.opens_with and task.opens_with.source, tests]
        )

    def program(self, title: Inline, program: b.Runnable) -> str:
        return self._name("program", title, program.source, program.source)

    def _name(self, kind: str, title: Inline, wording: str, material: object) -> str:
        traits = (
            hashlib.sha256(ascii(it).encode()).hexdigest()[:12] for it in (plain(title), wording, material)
        )
        name = ".".join([kind, *traits])
        self._seen[name] += 1
        return f"{name}.{self._seen[name]}"


def _texts(block: b.Choices | b.Table) -> list[str]:
    if isinstance(block, b.Choices):
        return sorted(choice.value for choice in block.choices)
    return [plain(cell) for row in (block.head, *block.rows) for cell in row]

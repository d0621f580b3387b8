"""Writes drafts as the keys of steps, and names the programs that others use."""

import re
from collections import Counter
from dataclasses import replace

from lessonkit.importer.answers import right_options, unlabelled
from lessonkit.importer.drafts import Draft, is_callout
from lessonkit.importer.emit import Keys
from lessonkit.importer.pieces import Listing, Piece, Remarks
from lessonkit.importer.programs import given_to, is_fragment, may_show, python_of, typed_lines
from lessonkit.importer.prose import fenced, literal, markdown_of, plain
from lessonkit.importer.questions import Ask
from lessonkit.importer.slides import Slide
from lessonkit.importer.wording import label_of, unbolded
from lessonkit.languages.python.session import is_session
from lessonkit.programs.names import slug

_DRAWS = re.compile(r"\b(?:plt|pyplot|sns|ax\w*)\.(?!rc|style|set|ion|close)\w+\(|\.(?:plot|hist|imshow)\b")
_WHY_HIDDEN = {"answer": "looks like an answer", "hint": "is a hint to no question", "folded": "is hidden"}


class StepWriter:
    def __init__(self, titles: dict[Listing, str], is_notebook: bool, remarks: Remarks) -> None:
        self._titles, self._is_notebook, self._remarks = titles, is_notebook, remarks
        self._ids: dict[Listing, str] = {}
        self._taken: Counter[str] = Counter()
        self._written: dict[Listing, Keys] = {}

    def step(self, slide: Slide, draft: Draft, *, is_first: bool) -> Keys:
        program, text, afterword = draft.program, draft.text[:], draft.afterword
        has_code = any(isinstance(piece, Listing) for piece in (program, *text))
        questions = [self._question(ask, program, has_code) for ask in draft.asks if not ask.is_task]
        tasks = [self._task(ask, slide.title, program) for ask in draft.asks if ask.is_task]
        stage = slide.stage or ("make" if tasks else "check" if questions else "slide")
        stage = "investigate" if questions and stage == "make" else stage
        # Only `predict` withholds results where no question is proven from them.
        is_asked = bool(questions) and all(question["answer_from"] for question in questions)
        if program and (program.results == "hidden" or (program.results == "unstated" and is_asked)):
            stage = "predict" if may_show(program.text) or program.error else stage
        keys: Keys = {stage: slide.title} | (
            {"minutes": slide.minutes, "tags": slide.tags} if is_first else {}
        )
        keys["reveal"] = "yes" if any(piece.is_fragment for piece in text + afterword) else ""
        if (
            not program
            and [piece.kind for piece in text[-2:]] == ["picture", "text"]
            and is_callout(text[-1:])
        ):
            afterword = [text.pop()]
        picture = text.pop() if text and text[-1].kind == "picture" and not program else Piece()
        keys |= {"text": self._markdown(text), "image": picture.info}
        if program and not is_callout(afterword):
            keys["columns"] = [self._add_program(program, {}), {"text": self._markdown(afterword)}]
        else:
            keys = self._add_program(program, keys) if program else keys | {"alt": picture.text}
            keys["callout"] = self._words(afterword)
        keys |= questions[0] if len(questions) == 1 else {"questions": questions}
        keys |= {"tasks": tasks, "notes": self._notes(draft)}
        return keys

    def _question(self, ask: Ask, program: Listing | None, has_code: bool) -> Keys:
        wording, options = self._words(ask.wording, program), [literal(each.text) for each in ask.options]
        has_code = has_code or "`" in wording
        if options:
            right, why = right_options(ask.options, ask.said)
            answers, is_authors = [options[index] for index in right], not (right or program)
            if not right:
                self._remarks.warn(ask.line, "no right option was found for this question", "Add `answer`.")
        else:
            said = list(map(unlabelled, ask.said))
            is_parted = said and said[0].is_words and not (said[0].marker or said[0].text.endswith(":"))
            answer, why = (self._words(said[:1]), said[1:]) if is_parted else (self._words(said, program), [])
            # A value is left for the run to judge, which a sentence cannot be.
            is_authors = has_code and (len(plain(answer).split()) >= 4 or "\n" in answer)
            answers = [literal(answer) if has_code and not is_authors else answer]
        return {
            "ask": wording,
            "options": options,
            "answer": answers if len(answers) > 1 else "".join(answers),
            "answer_from": "author" if is_authors else "",
            "why": self._markdown(why, program),
            "hints": self._hints(ask.hints),
        }

    def _task(self, task: Ask, title: str, program: Listing | None) -> Keys:
        if task.target:
            task.wording.append(Piece("fence", task.target, info="text"))  # Slides do not show tests.
        if task.starter and task.solution:
            # A starter seldom names the data that the student's work will need.
            needed = {*task.starter.uses, *given_to(task.solution)}
            task.starter.uses = [listing for listing in self._titles if listing in needed]
        first = task.wording[0] if task.wording else Piece()
        has_opening = first.is_words and not (first.marker and task.wording[1:])
        return {
            "do": self._words(
                task.wording if has_opening else [Piece("text", title), *task.wording], program
            ),
            "hints": self._hints(task.hints),
            "starter": task.starter and self._add_program(task.starter, {}),
            "solution": task.solution and self._add_program(task.solution, {}),
            "tests": task.target and [{"output": task.target}],
        }

    def _hints(self, pieces: list[Piece]) -> list[str]:
        hints: list[list[Piece]] = []
        for piece in pieces:
            if piece.marker or label_of(piece.text) or not hints:
                hints.append([])
            hints[-1].append(_without_label(piece))
        return [text for hint in hints if (text := self._words([piece for piece in hint if piece.text]))]

    def _notes(self, draft: Draft) -> str:
        if first := next((piece for piece in draft.notes if piece.role != "note"), None):
            advice = "If students should read it, move it to `text`, or to a question's `answer`."
            self._remarks.warn(first.line, f"this {_WHY_HIDDEN[first.role]}, so it is in `notes`", advice)
        return self._markdown(list(map(_without_label, draft.notes)), draft.program)

    def _words(self, pieces: list[Piece], program: Listing | None = None) -> str:
        """Writes the prose of a key that sets it apart by itself, so one line needs no marker or bold."""
        is_line = len(pieces) == 1 and pieces[0].is_words
        return self._markdown([Piece("text", unbolded(pieces[0].text))] if is_line else pieces, program)

    def _markdown(self, pieces: list[Piece], program: Listing | None = None) -> str:
        """Writes one value of prose. Its fences run after the step's program, and after each other."""
        return markdown_of(pieces, lambda listing: self._fence(listing, [program, *pieces]))

    def _fence(self, listing: Listing, seen: list[Piece | None]) -> str:
        if is_fragment(listing.text):
            return fenced(listing.text, f"python unchecked: {self._fragment(listing)}")
        names = ", ".join(self._uses(listing, [used for used in listing.uses if used not in seen]))
        language = f"python uses: {names}" if names else "python"
        if is_session(listing.text):
            return fenced(listing.text, language.replace("python", "pycon", 1))
        fences = {language: listing.text, "output": listing.output, "error": listing.error}
        return "\n".join(fenced(text, name) for name, text in fences.items() if text)

    def _add_program(self, listing: Listing, keys: Keys) -> Keys:
        if is_fragment(listing.text):
            keys |= {"code": listing.text, "unchecked": self._fragment(listing)}
            return keys
        self._written[listing] = keys
        keys |= {"id": "", "uses": self._uses(listing, listing.uses), "code": listing.text}
        keys |= {"input": typed_lines(listing), "output": listing.output, "error": listing.error}
        if _DRAWS.search(listing.text) and not listing.alt:
            self._remarks.warn(listing.line, "this code draws a figure", "Say what it shows in `alt`.")
        keys["alt"] = listing.alt or (_DRAWS.search(listing.text) and self._titles[listing])
        return keys

    def _fragment(self, listing: Listing) -> str:
        self._remarks.warn(listing.line, "this code is a fragment, so it is left `unchecked`")
        if stated := listing.output or listing.error:
            self._remarks.keep(listing.line, "result of a fragment", stated)
        return "a fragment"

    def _uses(self, listing: Listing, wanted: list[Listing], *, sees_cells: bool = True) -> list[str]:
        names = []
        for used in wanted:
            if used.role and not listing.role and listing.place != "prose":
                advice = "If students may have that code, move it to `snippets`, and name it here in `uses`."
                self._remarks.warn(
                    listing.line, f"this code needs the hidden code on line {used.line}", advice
                )
            elif not (self._is_notebook and used.place == "step" and sees_cells):
                if used not in self._ids:
                    name = re.sub(r"[_\d]+$", "", slug(self._titles[used])) or "code"
                    self._taken[name] += 1
                    self._ids[used] = f"{name}_{self._taken[name]}".removesuffix("_1")
                names.append(self._ids[used])
        return names

    def finish(self) -> Keys:
        """Gives each program that is used its id. Gives `snippets`: a copy of each such fence."""
        snippets: dict[Listing, Keys] = {}
        while fences := [each for each in self._ids if each.place == "prose" and each not in snippets]:
            for fence in fences:
                snippets[fence] = {
                    "uses": self._uses(fence, fence.uses, sees_cells=False),
                    "code": python_of(fence),
                }
        for listing, keys in self._written.items():
            keys["id"] = self._ids.get(listing, "")
        return {self._ids[listing]: keys for listing, keys in snippets.items()}


def _without_label(piece: Piece) -> Piece:
    label = label_of(piece.text) if piece.is_words else None
    return replace(piece, text=label[1]) if label and label[0] != "answer" else piece

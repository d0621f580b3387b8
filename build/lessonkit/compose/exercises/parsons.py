"""`parsons`: the code's lines, shuffled, with optional distractors."""

from difflib import SequenceMatcher

from lessonkit.compose.draft import LETTERS, Draft
from lessonkit.compose.exercises.completed import Completion
from lessonkit.compose.exercises.shuffle import shuffled
from lessonkit.compose.spans import visible
from lessonkit.document import blocks as b
from lessonkit.document.inline import literal
from lessonkit.prove.judge import brief
from lessonkit.prove.script import PYTHON, Script
from lessonkit.prove.source import cleaned, indent_of, swappable_lines, words_in
from lessonkit.spec.values import Text


class ParsonsProblem(Completion):
    key = "parsons"

    def order(self, last_cell: Script | None) -> None:
        assert self.step.parsons
        whole = self.script.bare.split("\n")
        self._lines = [line.rstrip() for line in whole if line.strip()]
        self._spare: list[str] = []
        self._swaps: list[tuple[Text, Script]] = []
        for distractor in self.step.parsons.distractors if 0 < len(self._lines) <= len(LETTERS) else ():
            text = cleaned(distractor)
            like = max(
                range(len(whole)), key=lambda i: SequenceMatcher(None, whole[i].strip(), text.strip()).ratio()
            )
            # Indented as the line that it resembles, it does not stand out.
            line = text if indent_of(text) else indent_of(whole[like]) + text
            if not text or "\n" in text:
                self.findings.failed(
                    self.key, distractor.at, "a distractor is one line of code", "List each by itself."
                )
            elif line in self._lines or line in self._spare:
                message = f"`{brief(text.strip(), 60)}` is already one of the lines"
                self.findings.failed(
                    self.key, distractor.at, message, "A distractor must differ from all the others."
                )
            else:
                self._spare.append(line)
                self._try("\n".join([*whole[:like], line, *whole[like + 1 :]]), distractor)

    def _try(self, swapped: str, distractor: Text) -> None:
        # A wrong line is likely to make a `while` endless, and every check would wait for that.
        if "while" not in words_in(swapped):
            swap = self.script.variant(swapped, distractor.at)
            self.context.lab.order(swap, proven=False)
            self._swaps.append((distractor, swap))

    def draft(self) -> Draft | None:
        real, lines = self._lines, [*self._lines, *self._spare]
        if len(set(real)) < 2 or len(lines) > len(LETTERS):
            message = f"a Parsons problem takes from 2 to {len(LETTERS)} different lines"
            self.findings.failed(self.key, self.at, message, "Change the code's length.")
            return None
        self._warn_of_equal_distractors()
        order = shuffled(lines, lambda order: [lines[i] for i in order if i < len(real)] == real)
        puzzle = b.Code(
            visible("\n".join(lines[i] for i in order)), self.script.language, tuple(LETTERS[: len(lines)])
        )
        # Equal lines take their letters in order, as a student would give them.
        letters = {
            line: [LETTERS[place] for place, i in enumerate(order) if lines[i] == line] for line in real
        }
        key = tuple(letters[line].pop(0) for line in real)
        return Draft(
            "order", "ask_parsons_spare" if self._spare else "ask_parsons", [puzzle, *self.target()], lines=1,
            answer=literal(", ".join(self._marking(key))), key=key, evidence=[self.complete(set())],
        )  # fmt: skip

    def _marking(self, key: tuple[str, ...]) -> list[str]:
        """For each place, the letters that may stand there."""
        marks = list(key)
        for run in swappable_lines("\n".join(self._lines)) if self.script.language == PYTHON else ():
            letters = [key[number - 1] for number in run]
            for turn, number in enumerate(run):
                marks[number - 1] = "/".join(letters[turn:] + letters[:turn])
        return marks

    def _warn_of_equal_distractors(self) -> None:
        script = self.script
        if not script.sound or not script.printed[0] or script.result.raised:
            return
        for distractor, swap in self._swaps:
            if not swap.stopped and set(swap.printed) == set(script.printed) and not swap.result.raised:
                message = (
                    "the program prints the same with this distractor in place of the line that it resembles"
                )
                self.findings.warn(distractor.at, message, "A student who picks it is right too. Change it.")

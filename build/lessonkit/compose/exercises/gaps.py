"""`gaps`: the code with pieces left blank."""

import re

from lessonkit.compose import programs
from lessonkit.compose.draft import Draft
from lessonkit.compose.exercises.completed import Completion
from lessonkit.compose.flatten import joined
from lessonkit.compose.spans import visible
from lessonkit.document import blocks as b
from lessonkit.document.inline import literal
from lessonkit.prove.judge import brief
from lessonkit.spec.models import Gap


class Gaps(Completion):
    key = "gaps"

    def draft(self) -> Draft | None:
        source = visible(self.script.bare)
        places: list[tuple[int, int]] = []
        for gap in self.step.gaps:
            if place := self._find(gap, source):
                if any(start < place[1] and place[0] < end for start, end in places):
                    self.findings.failed(
                        self.key, gap.text.at, "this gap overlaps another", "Keep one of them."
                    )
                else:
                    places.append(place)
        if len(places) < len(self.step.gaps):
            return None
        places.sort()
        key = tuple(source[start:end] for start, end in places)
        # All blanks are as wide as each other, so that none hints at its own length.
        blank = "_" * min(20, max(6, *(-(-len(text) // 4) * 4 for text in key)))
        text, blanks, done = "", [], 0
        for start, end in places:
            text += source[done:start] + blank
            blanks.append((len(text) - len(blank), len(text)))
            done = end
        puzzle = b.Code(
            text + source[done:], self.script.language, programs.numbered(source), blanks=tuple(blanks)
        )
        return Draft(
            "gaps", "ask_gaps", [puzzle, *self.target()], key=key, replaces=True,
            answer=joined((literal(piece, code=True) for piece in key), ", "),
            evidence=[self.complete({source.count("\n", 0, start) for start, _ in places})],
        )  # fmt: skip

    def _find(self, gap: Gap, source: str) -> tuple[int, int] | None:
        piece = gap.text.strip()
        if gap.line and not self.has_line(gap.line, gap.at_key("line")):
            return None
        if not piece or "\n" in piece:
            self.findings.failed(
                self.key, gap.text.at, "a gap is a piece of one line", "List each by itself."
            )
            return None
        # `i` is not found in `print`, nor `=` in `==`.
        pattern = f"(?<!{_kin(piece[0])}){re.escape(piece)}(?!{_kin(piece[-1])})"
        found = [
            (source.count("\n", 0, match.start()) + 1, match.span()) for match in re.finditer(pattern, source)
        ]
        found = [(line, span) for line, span in found if gap.line in (None, line)]
        if len(found) == 1:
            return found[0][1]
        lines = sorted({line for line, _ in found})
        if not found:
            message, advice = (
                f"is not in {f'line {gap.line} of ' if gap.line else ''}the code",
                "Copy it exactly.",
            )
        elif len(lines) == 1:
            message, advice = f"stands {len(found)} times in line {lines[0]}", "Choose a longer piece."
        else:
            message = f"stands in lines {brief(', '.join(map(str, lines)), 40)} of the code"
            advice = f"Say which:\n  - text: {piece}\n    line: {lines[0]}"
        self.findings.failed(self.key, gap.text.at, f"`{brief(piece, 60)}` {message}", advice)
        return None


def _kin(character: str) -> str:
    """A pattern for the characters that would form one token with this one."""
    if re.match(r"\w", character):
        return r"\w"
    return "[=<>!*/]" if character in "=<>*/" else r"[^\s\S]"

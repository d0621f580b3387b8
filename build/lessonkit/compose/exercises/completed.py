"""What the exercises whose answer is the step's own code have in common."""

from dataclasses import replace

from lessonkit.compose import programs
from lessonkit.compose.exercises.base import Exercise
from lessonkit.compose.files import SOLUTIONS
from lessonkit.document import blocks as b
from lessonkit.prove.failures import headline
from lessonkit.prove.script import PYTHON


class Completion(Exercise):
    needs = "code"
    hides_code = True

    def complete(self, highlight: set[int]) -> b.Code:
        """The whole program, for the answer. This records the exercise as proven if that program is."""
        script = self.script
        if script.sound:
            self.findings.proven(self.key, self.at)
        elif not script.shown_only:
            self.findings.blocked(self.key, self.at)
        file = self.context.files.add(script, SOLUTIONS) if script.language == PYTHON else ""
        highlight = highlight | programs.highlighted(self.step.highlight, script, self.findings)
        return programs.listing(script.source, script, highlight, file)

    def target(self) -> list[b.Block]:
        """What the finished program gives, to aim at. A traceback would quote its lines."""
        if self.script.withheld or not self.script.sound:
            return []
        raised = self.script.result.raised
        return [
            replace(block, error=headline(raised) if raised else "", of="")
            if isinstance(block, b.Output)
            else block
            for block in programs.results(self.script, self.step, self.context)
        ]

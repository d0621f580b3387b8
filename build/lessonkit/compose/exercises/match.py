"""`match`: code to pair with what it gives, or terms with their meanings."""

from lessonkit.compose.draft import LETTERS, Draft
from lessonkit.compose.exercises.base import Exercise
from lessonkit.compose.exercises.shuffle import shuffled
from lessonkit.compose.spans import visible
from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline, Span, literal, plain
from lessonkit.portable.compare import same_value, tidy
from lessonkit.prove.judge import brief, diff, differ
from lessonkit.prove.script import Script
from lessonkit.prove.source import cleaned, split_comments, wrap_last_expression
from lessonkit.run.jobs import CellResult
from lessonkit.spec.models import Pair
from lessonkit.spec.values import Text


class Matching(Exercise):
    key = "match"
    needs = ""

    def order(self, last_cell: Script | None) -> None:
        setup = self.context.lab.setup_for((), self.script if self.script.name else last_cell)
        self._runs: dict[int, Script] = {}
        for index, pair in enumerate(self.step.match[: len(LETTERS)]):
            if pair.code is not None:
                kept = wrap_last_expression(cleaned(pair.code), "_value = (", ")")
                text = Text.placed(kept or pair.code, pair.code.at, pair.code.first_line)
                self._runs[index] = run = Script(
                    text, pair.code.at, "<match>", probes=("_value",) * bool(kept)
                )
                run.setup, run.runs = setup, all(used.runs for used in setup)
                run.advice = "Mend it or, if it is meant to fail, give the error's type in `means`."
                if pair.means and pair.means.partition(":")[0].endswith(("Error", "StopIteration")):
                    run.error = pair.means
                self.context.lab.order(run)

    def draft(self) -> Draft | None:
        specs = self.step.match
        if not 2 <= len(specs) <= len(LETTERS):
            self.findings.failed(
                self.key, self.at, f"`match` takes from 2 to {len(LETTERS)} pairs", "Change the list."
            )
            return None
        pairs = [
            pair for index, spec in enumerate(specs) if (pair := self._pair(spec, self._runs.get(index)))
        ]
        if len(pairs) < len(specs) or not self._all_differ(pairs):
            return None
        order = shuffled([plain(right) for _, right in pairs], lambda order: order == sorted(order))
        key = tuple(LETTERS[order.index(index)] for index in range(len(pairs)))

        def table(partners: list[int]) -> b.Table:
            return b.Table((), tuple(
                (_labelled(str(row + 1), pairs[row][0]), _labelled(key[partner], pairs[partner][1]))
                for row, partner in enumerate(partners)
            ))  # fmt: skip

        answer = literal(", ".join(f"{number} {letter}" for number, letter in enumerate(key, 1)))
        return Draft(
            "pairs", "ask_match", [table(order)], 1, answer, key, [table(sorted(order))], replaces=True
        )

    def _pair(self, spec: Pair, run: Script | None) -> tuple[Inline, Inline] | None:
        if spec.term and spec.means and spec.code is None:
            return self.context.prose.literal(spec.term), self.context.private.inline(spec.means)
        if run is None or not spec.code or spec.term is not None:
            self.findings.failed(
                self.key, spec.at, "a pair is `code`, or `term` with `means`", "Give one of these."
            )
        elif not run.sound:
            self.findings.blocked(self.key, spec.code.at)
        elif partner := self._partner(spec, run):
            self.findings.proven(self.key, spec.code.at)
            code = visible(split_comments(cleaned(spec.code))[0])
            return literal(code, code=True), literal(partner, code=True)
        return None

    def _partner(self, spec: Pair, run: Script) -> str:
        if run.error:
            return tidy(run.error)
        if differ(seen := list(map(_gives, run.results))):
            self.context.lab.judge.varies(self.key, run.at, "what this gives", run, seen)
        elif not seen[0]:
            self.findings.failed(
                self.key, run.at, "this code prints nothing and has no value", "Add a `print`."
            )
        elif (
            spec.means is None
            or (means := tidy(self.context.private.filled(spec.means))) == seen[0]
            or (
                not run.printed[0]
                and any(same_value(form, seen[0]) for form in (means, spec.means.with_quotes or means))
            )
        ):
            return seen[0]
        else:
            message = f"the code gives `{brief(seen[0], 60)}`, not `{brief(means, 60)}`"
            self.findings.failed(self.key, spec.means.at, message, diff(means, seen[0]))
        return ""

    def _all_differ(self, pairs: list[tuple[Inline, Inline]]) -> bool:
        for side in 0, 1:
            texts = [plain(pair[side]) for pair in pairs]
            for index, text in enumerate(texts):
                if (first := texts.index(text)) < index:
                    message = f"pairs {first + 1} and {index + 1} both have `{brief(text, 60)}`"
                    self.findings.failed(
                        self.key, self.step.match[index].at, message, "Each needs one right partner."
                    )
                    return False
        return True


def _gives(result: CellResult) -> str:
    return tidy(result.output) or (tidy(result.values[0].repr) if result.values else "")


def _labelled(label: str, text: Inline) -> Inline:
    return (Span(f"{label}. ", bold=True), *text)

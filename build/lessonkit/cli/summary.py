"""The lines that `check` and `build` have in common."""

from collections.abc import Iterable

from lessonkit.problems import Problem


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def tally(proven: int, author: int, unchecked: int, problems: Iterable[Problem]) -> str:
    severities = [problem.severity for problem in problems]
    parts = [f"{count(proven, 'claim')} proven"]
    if author:
        parts.append(f"{author} on the author's word")
    parts.append(f"{unchecked} unchecked")
    parts += [count(severities.count(kind), kind) for kind in ("error", "warning") if kind in severities]
    return ", ".join(parts)


class ProblemLog:
    """Prints each problem once. One in course.yaml or a template comes back with every lesson."""

    def __init__(self) -> None:
        self.seen: set[Problem] = set()

    def show(self, problems: Iterable[Problem]) -> None:
        if new := [problem for problem in problems if problem not in self.seen]:
            from lessonkit.cli.messages import print_problems

            self.seen.update(new)
            print_problems(new)

"""Generated lessons that all differ, so that no cache can help from one to the next."""

import random
from collections.abc import Callable
from pathlib import Path
from textwrap import indent

NOUNS = "apples tickets goals steps coins pages laps stars points seeds shells miles cups beads notes".split()


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.programs: list[str] = []

    def prose(self, words: int) -> str:
        filler = [*NOUNS, *"the a loop adds each value to total and then prints it when we count".split()]
        return " ".join(self.random.choices(filler, k=words)).capitalize() + "."

    def program(self) -> tuple[str, int]:
        name, values = self.random.choice(NOUNS), self.random.sample(range(1, 99), 5)
        limit = self.random.randrange(10, 60)
        source = (
            f"{name} = {values}\ntotal = 0\nfor value in {name}:\n"
            f"    if value > {limit}:\n        total += value\nprint(total)\n"
        )
        self.programs.append(source)
        return source, sum(value for value in values if value > limit)

    def predict(self) -> str:
        source, total = self.program()
        return (
            f"- predict: {self.prose(3)}\n  code: |\n{indent(source, '    ')}  ask: What is printed?\n"
            f"  options: [{total + 1000}, {total}, {total + 2000}]\n  answer: {total}\n"
            f"  why: {self.prose(14)}\n  notes: {self.prose(25)}\n"
        )

    def run(self) -> str:
        source, total = self.program()
        code = f"  code: |\n{indent(source, '    ')}  output: {total}\n"
        return f"- run: {self.prose(3)}\n  text: {self.prose(12)}\n{code}"

    def slide(self) -> str:
        points = "".join(f"    - {self.prose(7)}\n" for _ in range(3))
        text = f"  text: |\n    {self.prose(18)}\n\n{points}"
        return f"- slide: {self.prose(4)}\n{text}  notes: {self.prose(20)}\n"

    def check(self) -> str:
        options = [self.prose(4 + number) for number in range(3)]
        listed = "".join(f"    - {option}\n" for option in options)
        return (
            f"- check: {self.prose(3)}\n  ask: {self.prose(10)}\n  options:\n{listed}"
            f"  answer: {self.random.choice(options)}\n  why: {self.prose(12)}\n"
        )

    def modify(self) -> str:
        return (
            f"- modify: {self.prose(3)}\n  tasks:\n    - do: {self.prose(14)}\n      hints: {self.prose(8)}\n"
        )

    def lesson(self, steps: int) -> str:
        """Nine steps make 14 slides, with four programs."""
        kinds: list[Callable[[], str]] = [
            *(self.slide, self.predict, self.run, self.slide, self.predict),
            *(self.run, self.check, self.slide, self.modify),
        ]
        body = "".join(kinds[number % len(kinds)]() for number in range(steps))
        return f"title: {self.prose(3)}\ngoal: {self.prose(8)}\nsteps:\n{indent(body, '  ')}"


def write_course(folder: Path, seed: int, lessons: int, steps: int = 9) -> Path:
    (folder / "lessons").mkdir(parents=True)
    for number in range(lessons):
        text = Writer(seed * 1000 + number).lesson(steps)
        (folder / "lessons" / f"lesson{number:03}.yaml").write_text(text, encoding="utf-8")
    return folder


def as_quarto(seed: int) -> str:
    """The first lesson of that course as a Quarto document: the same programs, and as much prose."""
    writer = Writer(seed * 1000)
    writer.lesson(9)
    slides = [f"## {writer.prose(3)}\n\n```{{python}}\n{program}```\n" for program in writer.programs]
    slides += [f"## {writer.prose(3)}\n\n{writer.prose(18)}\n\n- {writer.prose(7)}\n" for _ in range(9)]
    formats = "format:\n  revealjs:\n    echo: true\n  typst: default\n"
    return f"---\ntitle: A lesson\n{formats}jupyter: python3\n---\n\n" + "\n".join(slides)

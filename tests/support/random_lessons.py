"""Seeded lessons with overlong everything."""

import random

import yaml

WORDS = [
    *"a an if the loop value returns Wednesday MMMM WWW illicit".split(),
    *"measurement (bracket) end. why? well-known".split(),
    *"naïve Ελληνικά Привет 機械学習は、面白い。 한국어 😀 → ≤ `code` **bold** *slanted*".split(),
    "`a_very_long_identifier_name()`",
    "antidisestablishmentarianism",
]


class RandomLesson:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def size(self, usual, most):
        return self.random.randint(1, most if self.random.random() < 0.3 else usual)

    def words(self, usual=8, most=40):
        return " ".join(["The", *self.random.choices(WORDS, k=self.size(usual, most))])

    def several(self, make, usual, most):
        return [make() for _ in range(self.size(usual, most))]

    def code(self):
        def statement():
            text = self.words(4, 30) + self.random.choice(["", "", "x" * 130])
            depth = self.size(1, 4) - 1
            blocks = "".join("    " * level + "if True:\n" for level in range(depth))
            return blocks + "    " * depth + self.random.choice(["print({!r})", "text = {!r}"]).format(text)

        return "\n".join(self.several(statement, 5, 30)) + "\n"

    def table(self):
        columns = self.size(3, 7)
        rows = self.several(lambda: [self.words(2, 5) for _ in range(columns)], 4, 20)
        return "\n".join(" | ".join(["", *row, ""]).strip() for row in [rows[0], ["---"] * columns, *rows])

    def bullets(self):
        return "\n".join(self.several(lambda: f"- {self.words()}\n  1. {self.words()}", 2, 12))

    def text(self):
        makers = [self.table, self.bullets, lambda: self.words(30, 400), lambda: f"## {self.words()}"]
        makers.append(
            lambda: self.words() + r" $\frac{a^2}{\sqrt{b_1}}$ " + self.words() + "\n\n$$\\sum_0^n x$$"
        )
        return "\n\n".join(self.several(lambda: self.random.choice(makers)(), 1, 3))

    def card(self):
        return {"title": self.words(2, 5), "text": self.words()}

    def question(self):
        if self.random.random() < 0.3:
            return {"ask": self.words(10, 120), "answer": self.words(10, 200), "answer_from": "author"}
        options = [f"{self.words(3, 30)} {number}" for number in range(1 + self.size(3, 9))]
        return {
            "ask": self.words(10, 60),
            "options": options,
            "answer": options[1],
            "answer_from": "author",
            "why": self.words(20, 90),
        }

    def picture_question(self):
        drawn = "import turtle\nturtle.goto({}, {})\n"
        options = [{"code": drawn.format(30 * n, self.size(40, 400))} for n in range(1, 2 + self.size(3, 8))]
        options += self.random.choice([[], [{"image": "picture.png", "alt": "Teal"}], [self.words(3, 12)]])
        return {"ask": self.words(10, 40), "options": options, "answer": "B", "answer_from": "author"}

    def step(self):
        stage = self.random.choice(["run", "investigate", "modify", "make", "check", "exit", "slide"])
        parts = [
            lambda: {"text": self.text()},
            lambda: {"code": self.code()},
            lambda: {"code": self.code(), **self.question()},
            self.question,
            lambda: {"cards": self.several(self.card, 4, 9)},
            lambda: {"flow": self.several(self.card, 5, 9)},
            lambda: {"callout": self.card()},
            lambda: {"tags": self.several(lambda: self.words(1, 2), 2, 14)},
            lambda: {"columns": [{"title": self.words(2, 5), "text": self.bullets()}, {"code": self.code()}]},
            lambda: {"image": "picture.png", "alt": "A blurred bg"},
            lambda: {"link": "https://example.org/" + "long-path/" * self.size(2, 25)},
            lambda: {"tasks": self.several(lambda: {"do": self.words(15, 80)}, 2, 8)},
        ]
        step = {stage: self.words(4, 14), "minutes": self.size(9, 120)}
        for part in self.random.sample(parts, self.size(2, 4)):
            made = part()
            if not ("ask" in made and "ask" in step):
                step |= made
        return step

    def write(self, folder, steps=14):
        from PIL import Image

        Image.new("RGB", (self.size(900, 2400) + 20, self.size(600, 2400) + 20), "teal").save(
            folder / "picture.png"
        )
        lesson = {"title": self.words(5, 25), "subtitle": self.words(), "maths": True, "goal": self.words()}
        lesson["steps"] = [self.step() for _ in range(steps)]
        lesson["steps"].append({"check": self.words(4, 14), "code": self.code(), **self.picture_question()})
        path = folder / "random.yaml"
        path.write_text(
            yaml.dump(lesson, Dumper=_Blocks, allow_unicode=True, sort_keys=False), encoding="utf-8"
        )
        return path


class _Blocks(yaml.SafeDumper):
    def analyze_scalar(self, scalar):
        analysis = super().analyze_scalar(scalar)
        analysis.allow_block = True
        return analysis


_Blocks.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if " " in text or "/" in text else None
    ),
)

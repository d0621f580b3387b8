"""No words are lost, no answer reaches students, and the result checks: for decks in a mix of styles."""

import random
import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonkit.importer.convert import import_markdown
from lessonkit.problems import LessonError
from lessonkit.spec.read import read_lesson

PROSE = [
    "P P",
    "**P** and *P*",
    "- P\n- P\n  - P",
    "1. P\n2. P",
    "> P\n> P",
    "P<br>P",
    "P\nP",
    "#### P",
    "| P | P |\n|---|---|\n| P | `P` |",
    "<p>P <b>P</b></p>",
    "<ul>\n    <li>P</li>\n    <li>P</li>\n</ul>",
    '<div class="columns">\n<div>\n\nP\n\n</div>\n<div>\n\nP\n\n</div>\n</div>',
    "{{ P }}",
    "a <P and P> b",
    "<table><tr><td>P</td></tr><tr><td>P</td></tr></table>",
    "[P](https://example.org)",
    "```js\nP()\n```",
    '<span class="badge">P</span> P',
    "<!-- S -->",
    "P <!-- S --> P",
    "<!--\nS\n\n---\nS: S\n-->",
    "![P](P.png)",
    "<center>P</center>",
    "P: P # P",
    "<aside class='notes'>S</aside>",
    "**Teacher note:** S",
]
QUESTIONS = ["**Which P?**", "Which P?", "**Q1: P?**", "#### Which P?"]
OPTIONS = [
    "A) {}\nB) {}",
    "a. {}\nb. {}",
    "- {}\n- {}",
    "- **A.** {}\n- **B.** {}",
    "(a) {}<br>(b) {}",
    "- [ ] {}\n- [ ] {}",
    "",
]
ANSWERS = [
    "Answer: S",
    "**Answer:** S\n\nS",
    "**Answer: S**",
    "> Answer: S\n> S",
    "*Correct answer: B, S*",
    "The answer is S.",
    "<details>\n<summary>Answer</summary>\n\nS\n\n- S\n\n</details>",
    "<details><summary>Show</summary>S</details>",
    '<div class="answer">S</div>',
    '<span class="answer">S</span>',
    "#### Solution\n\nS",
    "✅ S",
    "<!-- Answer: S -->",
    "Answer:\n\n```\nS\n```",
    "::: solution\n\nS\n\n:::",
    "| Q | Answer |\n|---|---|\n| 1 | S |",
    "Answer: B\n\n**Why?** S",
    "Answer: B\n\n**Why not the other?**\n\nS",
]
REVEALS = [
    "## Answer\n\nS",
    "## Answer: S",
    "## {title}: the solution\n\n- S\n- S",
    "## {title}\n\n**Answer:** S",
    "## Reveal\n\n```python\nS = 1\n```",
    "## Why?\n\nS",
    "## {title}\n\n{question}\n\nS",
    "## ✅ S",
    "## Answers\n\n1. S\n2. S\n3. S",
    "<!-- _class: answer -->\n\n## S\n\nS",
    "## Mark scheme\n\n![S](S.png)",
]


def random_deck(chance):
    """Each P becomes a word that students should see, and each S one that they must not."""
    numbers = count()

    def fill(template):
        return re.sub(r"\b[PS]\b", lambda found: f"{found[0].lower()}word{next(numbers)}x", template)

    slides = []
    for _ in range(12):
        title = fill(chance.choice(["P", "Quiz: P", "Investigate P"]))
        parts = [f"## {title}", *(fill(chance.choice(PROSE)) for _ in range(chance.randint(1, 3)))]
        reveal = []
        if chance.random() < 0.7:
            question = fill(chance.choice(QUESTIONS))
            parts += [question, chance.choice(OPTIONS).format(fill("P"), fill("P"))]
            if chance.random() < 0.6:
                parts.append(fill(chance.choice(ANSWERS)))
            else:
                reveal = [fill(chance.choice(REVEALS)).format(title=title, question=question)]
        slides += ["\n\n".join(parts), *reveal]
    if chance.random() < 0.6:
        return "---\nmarp: true\n---\n\n" + "\n\n---\n\n".join(slides)
    return "\n\n".join(re.sub(r"<!-- _class: answer -->\n\n## ", "## Answer: ", slide) for slide in slides)


@pytest.mark.parametrize("seed", [*range(40), 146, 181])
def test_words_are_kept_and_answers_are_hidden(seed, imported):
    deck = random_deck(random.Random(seed))
    result = imported(deck.encode())
    words = set(re.findall(r"[ps]word\d+x", deck))
    teacher, student = result.seen_by("teacher"), result.seen_by("student")
    assert {word for word in words if word not in teacher} == set(), result.text
    assert {word for word in words if word in student} == {word for word in words if word[0] == "p"}, (
        result.text
    )


SCRAPS = [
    *PROSE,
    *QUESTIONS,
    *OPTIONS,
    *ANSWERS,
    *REVEALS,
    "---",
    "#",
    "```",
    "```python",
    "```output",
    ">>> 1",
    "1",
    "<div>",
    "</div>",
    "<details>",
    "</details>",
    "<!--",
    "-->",
    "<b>",
    "</a>",
    "<style>",
    "**",
    "`",
    "$$",
    "\\",
    "- ",
    "> ",
    "|",
    "## Predict",
    "## Make",
    "Hint:",
    "A) ✅",
    "__",
    "<span class=answer>",
    "![](",
    "\t",
    "{{",
    "}}",
    "```python\nprint(1)\n```",
    "```python\n```",
    "```python\nx\n```",
    "**What is printed?**",
    "\n",
    "\n\n",
    "\n\n",
]


def test_any_markdown_gives_a_lesson_that_reads_or_a_located_error(write, tmp_path):
    numbers = count()

    @settings(max_examples=300)
    @given(st.lists(st.sampled_from(SCRAPS), max_size=14), st.sampled_from(["\n", "\n\n", " "]))
    def check(scraps, between):
        source, target = write(between.join(scraps).encode(), "deck.md"), tmp_path / f"{next(numbers)}.yaml"
        try:
            done = import_markdown(source, target)
        except LessonError as error:
            assert error.problems[0].at.file == str(source)
            assert not target.exists()
        else:
            assert len(read_lesson(target).steps) == done.steps

    check()

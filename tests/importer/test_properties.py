"""Nothing is lost or moved, and no answer reaches students: for sources in every format and many styles."""

import random
import re
from itertools import count

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lessonkit.importer.convert import import_lesson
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
    "P $F$ P",
    "- P\n$$\nF\n$$",
    "```python\nif True:\n    P = {{1: 2}.pop(1)}  # P\n```",
    "```python\nprint(1)  # P\n```\n\n```output\n1\n```",
    "![P](dot.png)",
    "::: unheard-of\nS\n:::",
    "<unheard>S</unheard>",
    '<p style="display: none">S</p>',
    "P [S]{.hidden} P",
]
DIALECTS = {
    "marp.md": ["* P\n* P"],
    "plain.md": ["!!! note\n    P", '??? note "S"\n    S', "> [!TIP]\n> P"],
    "episode.md": ["::: instructor\nS\n:::", "::: spoiler\n### S\nS\n:::", "::: testimonial\nP\n:::"],
    "myst.md": [
        "```{code-cell}\nP = 1\n```",
        "```{code-cell}\n:tags: [hide-cell]\nS = 1\n```",
        "```{note}\nP\n```",
        ":::{note}\n:class: dropdown\nS\n:::",
        "% S",
        "{doc}`P <page>`",
        "```{figure} dot.png\n:alt: P\nP\n```",
        "```{math}\nF\n```",
    ],
    "quarto.qmd": [
        "```{python}\nP = 1\n```",
        "```{python}\n#| echo: false\nS = 1\n```",
        "::: {.notes}\nS\n:::",
        '::: {.callout-tip title="P"}\nP\n:::',
        '::: {.callout-tip collapse="true"}\nS\n:::',
        "::: {.content-visible when-profile=a}\nS\n:::",
        "{{< video S >}}",
    ],
    "cells.ipynb": ["CELL P = 1", "CELL # P\nprint(end='')"],
}
FRONT = {"marp.md": "---\nmarp: true\n---\n\n", "myst.md": "---\nkernelspec: {}\n---\n\n"}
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
    "Answer:\n\n```js\nS\n```",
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


def random_source(chance, name):
    """Makes each P a word for students, each S one that they must not see, and each F a formula."""
    numbers = count()
    forms = {
        "P": "pword{}x",
        "S": "sword{}x",
        "F": r"\{{f_{{{}}}\}} \begin{{matrix}} a*b \\ c*d \end{{matrix}}",
    }

    def fill(template):
        return re.sub(r"\b[PSF]\b", lambda found: forms[found[0]].format(next(numbers)), template)

    slides = []
    for _ in range(10):
        title = fill(chance.choice(["P", "Quiz: P", "Investigate P", "Exercise P"]))
        styles = [
            chance.choice(chance.choice([PROSE, PROSE, DIALECTS[name]])) for _ in range(chance.randint(1, 4))
        ]
        # A question just above its program is asked under it, so words follow each program.
        parts = [
            part
            for style in styles
            for part in ([style, "P"] if "P = " in style or "# P" in style else [style])
        ]
        slides.append([f"## {title}", fill("P"), *map(fill, parts)])
        if chance.random() < 0.7:
            question = fill(chance.choice(QUESTIONS))
            slides[-1] += [question, chance.choice(OPTIONS).format(fill("P"), fill("P"))]
            if chance.random() < 0.6:
                slides[-1].append(fill(chance.choice(ANSWERS)))
            else:
                reveal = fill(chance.choice(REVEALS)).format(title=title, question=question)
                slides.append(
                    [reveal if name == "marp.md" else re.sub(r"<!--.*\n\n## ", "## Answer: ", reveal)]
                )
    if name == "cells.ipynb":
        parts = [part for slide in slides for part in slide]
        cells = [new_code_cell(p[5:]) if p.startswith("CELL") else new_markdown_cell(p) for p in parts]
        return nbformat.writes(new_notebook(cells=cells)), "\n".join(parts)
    text = ("\n\n---\n\n" if name == "marp.md" else "\n\n").join("\n\n".join(slide) for slide in slides)
    return FRONT.get(name, "") + text, text


def values_in(node):
    children = node.values() if isinstance(node, dict) else node
    return [node] if isinstance(node, str) else [value for child in children for value in values_in(child)]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", DIALECTS)
def test_all_is_kept_in_its_order_and_answers_are_hidden(name, seed, imported, write, png):
    write(png, "old/dot.png")
    source, text = random_source(random.Random(f"{name}{seed}"), name)
    # A made-up answer is rightly an error beside code, and says nothing about what was kept.
    result = imported(source.encode(), name, vouched=True)
    words = re.findall(r"[ps]word\d+x", text)
    teacher, student = result.seen_by("teacher"), result.seen_by("student")
    assert [word for word in words if word not in teacher] == [], result.text
    public = list(dict.fromkeys(word for word in words if word[0] == "p"))
    assert set(re.findall(r"[ps]word\d+x", student)) == set(public), (source, result.text)
    values = "\n".join(values_in(result.lesson))
    assert list(dict.fromkeys(re.findall(r"pword\d+x", values))) == public, result.text
    formulas = re.compile(r"\\\{f_.*?\\end\{matrix\}")
    assert formulas.findall(values) == formulas.findall(text)
    for program in re.findall(r"(?s)```python\n(.*?)\n```", text):
        assert program in values
    assert values.count("dot.png") == text.count("dot.png")


SCRAPS = [
    *PROSE,
    *QUESTIONS,
    *OPTIONS,
    *ANSWERS,
    *REVEALS,
    *(style for styles in DIALECTS.values() for style in styles),
    ":::",
    "::: challenge",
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
            done = import_lesson(source, target)
        except LessonError as error:
            assert error.problems[0].at.file == str(source)
            assert not target.exists()
        else:
            assert len(read_lesson(target).steps) == done.steps

    check()

import io

import pytest
from PIL import Image

from lessonkit.run.jobs import Cell, Job
from lessonkit.run.reading import preload

PLOT = "import matplotlib.pyplot as plt\n"


def test_figures_are_taken_at_show_and_at_the_end(bench, fresh):
    source = PLOT + "plt.plot([1, 2])\nplt.show()\nplt.bar('a', 1)\nplt.savefig('x.png')\nplt.figure()"
    outcome = bench.outcome(source, expressions=("len(plt.figure(1).gca().patches)",))
    cell = outcome.runs[0].cells[0]
    assert (cell.output, len(set(cell.figures)), cell.values[0].text) == ("", 2, "1")
    assert (outcome.runs[1], outcome.chance, outcome.repeatable) == (outcome.runs[0], frozenset(), True)
    picture = Image.open(io.BytesIO(cell.figures[0]))
    assert list(picture.info) == ["dpi"]
    assert round(picture.info["dpi"][0]) == 150
    assert fresh.cell(source).figures == cell.figures


def test_a_figure_belongs_to_one_cell(bench):
    job = Job((Cell("a.py", PLOT + "plt.plot([1])"), Cell("b.py", "pass")), seconds=60)
    assert [len(cell.figures) for cell in bench.runner.run([job])[0].runs[0].cells] == [1, 0]


def test_a_figure_that_cannot_be_drawn_is_an_error(bench):
    assert bench.cell(PLOT + r"plt.title(r'$\nope$')").raised.type == "ValueError"


def test_scikit_learn_is_repeatable_only_with_a_seed(bench):
    source = """
        from sklearn.ensemble import RandomForestClassifier
        forest = RandomForestClassifier(3, n_jobs=2, random_state={})
        print(forest.fit([[0], [1], [2]], [0, 1, 1]).predict_proba([[0]]))
    """
    seeded = bench.outcome(source.format(0))
    assert (seeded.chance, seeded.repeatable, seeded.runs[0].cells[0].raised) == (frozenset(), True, None)
    assert len(bench.outputs(source.format(None))) > 1


def test_preloading_lends_no_import_to_another_program(bench):
    bench.output(PLOT)
    assert bench.cell("import matplotlib\nmatplotlib.pyplot").raised.type == "AttributeError"


def test_an_import_that_fails_does_so_at_its_line(either):
    cell = either.cell("print('first')\nimport numpy.nothing")
    assert (cell.output, cell.raised.type, cell.raised.line) == ("first\n", "ModuleNotFoundError", 2)


@pytest.mark.parametrize(
    ("source", "statements"),
    [
        ("import csv, numpy as np\nfrom sklearn.tree import Tree", ("import numpy", "import sklearn.tree")),
        ("import numpy\nprint(1)\nimport scipy", ("import numpy",)),
        ("import os\nos.environ['X'] = '1'\nimport numpy", ()),
        ("def f():\n    import numpy", ()),
        ("import numpy\nif", ()),
    ],
)
def test_only_imports_that_nothing_can_affect_are_preloaded(source, statements):
    assert preload(Job((Cell("a.py", source),))) == statements

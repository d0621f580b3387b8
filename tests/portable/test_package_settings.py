"""The browser's handling of matplotlib and scikit-learn, tried on this machine's real ones."""

import os
import subprocess
import sys

TWO_PROGRAMS = """
import matplotlib.pyplot as plt, matplotlib, numpy.random, sklearn
from lessonkit.portable import figures
from lessonkit.portable.packages import fresh_settings

def draw():
    print([picture[1:4] for picture in figures.pictures()])

with fresh_settings(0, draw):
    matplotlib.use("TkAgg")
    plt.plot([1, 2])
    plt.show()
    plt.rcParams["lines.linewidth"] = 9
    sklearn.set_config(assume_finite=True)
    plt.ion()
    plt.plot([2, 1])
with fresh_settings(0, draw):
    print(plt.rcParams["lines.linewidth"], sklearn.get_config()["assume_finite"])
    plt.show()
"""


def test_figures_are_drawn_and_settings_do_not_reach_the_next_program():
    environment = {**os.environ, "MPLBACKEND": "agg"}
    done = subprocess.run(
        [sys.executable, "-c", TWO_PROGRAMS], env=environment, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == ["[b'PNG']", "1.5 False", "[]"], done.stderr

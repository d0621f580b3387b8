"""A nearest-average model that says whether a mango is ripe."""

import csv
from math import dist


def load(crate):
    """The mangoes of one crate: "skewed", "balanced" or "test"."""
    with open("mangoes.csv") as file:
        return [row for row in csv.DictReader(file) if row["crate"] == crate]


def point(mango):
    return float(mango["redness"]), float(mango["softness"])


def train(mangoes):
    """The average point of each label."""
    model = {}
    for label in ["unripe", "ripe"]:
        points = [point(mango) for mango in mangoes if mango["label"] == label]
        redness = sum(x for x, y in points) / len(points)
        softness = sum(y for x, y in points) / len(points)
        model[label] = (redness, softness)
    return model


def guess(model, mango):
    """The label whose average is nearest."""
    return min(model, key=lambda label: dist(model[label], point(mango)))


def accuracy(model, mangoes):
    """The percentage that the model gets right."""
    right = sum(guess(model, mango) == mango["label"] for mango in mangoes)
    return round(100 * right / len(mangoes))

"""Invents the mangoes in mangoes.csv, and prints that table. No real fruit was measured."""

import random

# The typical redness and softness of each kind of mango, on scales of 0 to 10.
TYPICAL = {
    ("A", "unripe"): (2.0, 2.0),
    ("A", "ripe"): (8.0, 4.0),
    ("B", "unripe"): (2.0, 2.0),
    ("B", "ripe"): (2.0, 7.5),
}
SPREAD = 1.4

# How many of each variety a crate holds. Half of them are ripe.
CRATES = {
    "skewed": {"A": 36, "B": 4},
    "balanced": {"A": 20, "B": 20},
    "test": {"A": 30, "B": 10},
}

chance = random.Random(40)
rows = ["crate,variety,redness,softness,label"]
for crate, varieties in CRATES.items():
    for variety, count in varieties.items():
        for label in ["unripe", "ripe"] * (count // 2):
            redness, softness = (x + chance.uniform(-SPREAD, SPREAD) for x in TYPICAL[variety, label])
            rows.append(f"{crate},{variety},{redness:.1f},{softness:.1f},{label}")
print(*rows, sep="\n")

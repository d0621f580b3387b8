"""Writes layout/widths.json and undrawn.json from the bundled fonts: `python tools/measure_fonts.py`.

A character's width is the greater of its width in our font and in Arial (measured on Arimo, which has the
same widths), so slides also fit where Arial stands in: in PowerPoint, and in stock marp-cli.
"""

import json
import math
from itertools import groupby
from pathlib import Path

from fontTools.ttLib import TTFont

from lessonkit.export.tools import install_packages
from lessonkit.formats.shared import fonts
from lessonkit.layout.metrics import WIDTHS_FILE

DEV_PACKAGES = Path(__file__).parents[1] / "node_modules"
ARIMO = fonts.Family("Arimo", "@fontsource/arimo", ())
MEASURED = [(0x20, 0x52F), (0x1E00, 0x1FFF), (0x2000, 0x22FF)]


def family_widths(packages: Path, family: fonts.Family, face: str) -> dict[int, int]:
    widths = {}
    for subset, (_, points) in fonts.subsets(packages, family).items():
        font = TTFont(family.file(packages, subset, face))
        for point, glyph in font.getBestCmap().items():
            if point in points:
                widths[point] = math.ceil(1000 * font["hmtx"][glyph][0] / font["head"].unitsPerEm)
    return widths


def measure() -> str:
    packages = install_packages()
    table = {}
    for weight, faces in (("regular", ["400-normal", "400-italic"]), ("bold", ["700-normal"])):
        tables = [family_widths(DEV_PACKAGES, ARIMO, face) for face in faces]
        tables += [
            family_widths(packages, fonts.SYMBOLS, "400-normal")
            | family_widths(packages, fonts.OTHER_SCRIPTS, face)
            | family_widths(packages, fonts.PROSE, face)
            for face in faces
        ]
        # Thousandths of an em for each run of code points, and -1 where no font has the character.
        table[weight] = {
            first: [max(widths.get(point, -1) for widths in tables) for point in range(first, last + 1)]
            for first, last in MEASURED
        }
    return json.dumps(table, separators=(",", ":")) + "\n"


def undrawn() -> str:
    packages = install_packages()
    table = {}
    for family in (fonts.PROSE, fonts.CODE, *fonts.fallbacks("en")):
        named = {point for _, points in fonts.subsets(packages, family).values() for point in points}
        missing = sorted(named - family_widths(packages, family, family.faces[0]).keys())
        runs = (
            [point for _, point in run] for _, run in groupby(enumerate(missing), lambda at: at[1] - at[0])
        )
        table[family.name] = ",".join(f"U+{run[0]:X}-{run[-1]:X}" for run in runs)
    return json.dumps(table, indent=0) + "\n"


if __name__ == "__main__":
    WIDTHS_FILE.write_bytes(measure().encode())
    fonts.UNDRAWN_FILE.write_bytes(undrawn().encode())

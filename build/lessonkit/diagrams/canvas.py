"""Writes a diagram as SVG, in the plain shapes that browsers, Word and PowerPoint all draw alike."""

import unicodedata
from html import escape
from typing import Literal

from lessonkit.document.blocks import Picture

TEXT_SIZE = 20
MOST_WIDTH, MOST_HEIGHT = 1168, 490
"""What a slide has room for under its longest title, in the pixels of `TEXT_SIZE`."""
INK, FAINT_INK, SHADE, PAPER = "#111111", "#444444", "#e6e6e6", "#ffffff"
HEAD_LENGTH, HEAD_WIDTH = 12, 11

# A picture cannot use its page's fonts. Office takes the first of these, and none is wider than 0.61 em.
_FONTS = "Consolas, Menlo, 'DejaVu Sans Mono', 'Liberation Mono', 'Courier New', monospace"

Point = tuple[float, float]


def text_width(text: str) -> float:
    return TEXT_SIZE * (0.61 * len(text) if text.isascii() else sum(map(_character_width, text)))


def _character_width(character: str) -> float:
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return 1.3
    return 0.61 if character < "\u0530" or character == "…" else 1


def numbers(*values: float) -> str:
    """Writes coordinates for a path."""
    return " ".join(f"{round(value, 1):g}" for value in values)


class Canvas:
    def __init__(self) -> None:
        self._shapes: list[str] = []

    def rect(
        self,
        corner: Point,
        width: float,
        height: float,
        *,
        fill: str = "none",
        line: float = 2,
        radius: float = 0,
    ) -> None:
        x, y, across, down = numbers(*corner, width, height).split()
        rounded = f' rx="{radius:g}"' if radius else ""
        self._shapes.append(
            f'<rect x="{x}" y="{y}" width="{across}" height="{down}"{rounded}{_paint(fill, line)}/>'
        )

    def path(self, steps: str, *, fill: str = "none", line: float = 2) -> None:
        self._shapes.append(f'<path d="{steps}"{_paint(fill, line)}/>')

    def dot(self, centre: Point) -> None:
        x, y = numbers(*centre).split()
        self._shapes.append(f'<circle cx="{x}" cy="{y}" r="5" fill="{INK}"/>')

    def arrowhead(self, tip: Point, direction: Point) -> None:
        """Draws a head that points along `direction`, whose length is 1."""
        (x, y), (across, down) = tip, direction
        base_x, base_y = x - across * HEAD_LENGTH, y - down * HEAD_LENGTH
        side_x, side_y = down * HEAD_WIDTH / 2, -across * HEAD_WIDTH / 2
        corners = numbers(base_x + side_x, base_y + side_y, base_x - side_x, base_y - side_y)
        self.path(f"M{numbers(x, y)}L{corners}Z", fill=INK, line=0)

    def text(
        self,
        at: Point,
        text: str,
        *,
        anchor: Literal["start", "middle", "end"] = "middle",
        bold: bool = False,
        colour: str = INK,
    ) -> None:
        """Writes one line, whose middle is at the height of `at`."""
        x, y = numbers(at[0], at[1] + 0.35 * TEXT_SIZE).split()
        printable = "".join(each if each.isprintable() or each == "\u200d" else " " for each in text)
        weight = ' font-weight="bold"' if bold else ""
        self._shapes.append(
            f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}"{weight} xml:space="preserve">'
            f"{escape(printable, quote=False)}</text>"
        )

    def picture(self, width: int, height: int, alt: str) -> Picture:
        """Finishes the diagram on white, which keeps it clear on a dark slide."""
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" font-size="{TEXT_SIZE}">'
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>{"".join(self._shapes)}</svg>'
        )
        return Picture(svg.encode(), "image/svg+xml", width, height, alt, TEXT_SIZE)


def _paint(fill: str, line: float) -> str:
    return f' fill="{fill}"' + (f' stroke="{INK}" stroke-width="{line:g}"' if line else "")

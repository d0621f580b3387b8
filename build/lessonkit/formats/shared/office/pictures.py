"""Pictures. An SVG drawing goes in beside a bitmap of itself, for the programs that show only bitmaps."""

import io
from collections.abc import Callable
from functools import lru_cache

from lessonkit.document.blocks import Picture
from lessonkit.document.maths import draw
from lessonkit.formats.shared.office.xml import escaped

_LONGEST_SIDE = 1600

Embed = Callable[[bytes, str], str]
"""Stores data of a MIME type, and returns the id of the relationship to it."""


def picture_fill(picture: Picture, embed: Embed) -> str:
    """Writes the content of a `blipFill`."""
    if picture.mime == "image/svg+xml":
        blip = (
            f'<a:blip r:embed="{embed(_bitmap(picture), "image/png")}"><a:extLst>'
            '<a:ext uri="{96DAC541-7B7A-43D3-8B79-37D633B846F1}">'
            '<asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" '
            f'r:embed="{embed(picture.data, picture.mime)}"/></a:ext></a:extLst></a:blip>'
        )
    else:
        blip = f'<a:blip r:embed="{embed(picture.data, picture.mime)}"/>'
    return f"{blip}<a:stretch><a:fillRect/></a:stretch>"


def formula_picture(tex: str, size: float) -> Picture:
    """Draws a displayed formula in type of `size` pixels."""
    drawing = draw(tex, display=True)
    width, height = (max(1, round(side * size)) for side in (drawing.width, drawing.height))
    return Picture(drawing.svg.encode(), "image/svg+xml", width, height, tex)


def alt_text(picture: Picture) -> str:
    return escaped(" ".join(picture.alt.split()))


def fitted(picture: Picture, width: float, height: float) -> tuple[float, float]:
    """Returns the largest size with the picture's shape that fits."""
    zoom = min(width / picture.width, height / picture.height)
    return max(1, picture.width * zoom), max(1, picture.height * zoom)


@lru_cache(maxsize=64)
def _bitmap(picture: Picture) -> bytes:
    from resvg_py import svg_to_bytes

    width, height = fitted(picture, *[min(_LONGEST_SIDE, 4 * max(picture.width, picture.height))] * 2)
    try:
        return svg_to_bytes(
            picture.data.decode(),
            width=round(width),
            height=round(height),
            dpi=96,
            skip_system_fonts=b"text" not in picture.data,
        )
    except ValueError:
        # Office draws the SVG itself, so a drawing that resvg refuses need not stop the build.
        from PIL import Image

        Image.new("RGBA", (1, 1)).save(blank := io.BytesIO(), "PNG")
        return blank.getvalue()

"""Reads an SVG drawing's size, and makes sure that it stands alone."""

import re
from xml.etree import ElementTree

from lessonkit.document.blocks import Picture
from lessonkit.markdown.pictures import PictureError

_SVG = "http://www.w3.org/2000/svg"
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NUMBER = r"\d{1,9}(?:\.\d*)?|\.\d+"

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def svg_picture(data: bytes, alt: str) -> Picture:
    try:
        root = ElementTree.fromstring(data)
        if root.tag != f"{{{_SVG}}}svg":
            raise PictureError("is not an SVG drawing", f'It must open with `<svg xmlns="{_SVG}"`.')
        for element in root.iter():
            _clean(element)
        width, height = _size(root)
        return Picture(ElementTree.tostring(root, "utf-8"), "image/svg+xml", width, height, alt)
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise PictureError(
            f"cannot be read as SVG: {error}", "Save it again from a drawing program."
        ) from None


def _clean(element: ElementTree.Element) -> None:
    """Drops scripts, metadata and an editor's own notes."""
    element[:] = [child for child in element if not re.search(r"(script|metadata|namedview)$", child.tag)]
    for key, value in list(element.attrib.items()):
        if key.startswith("on") or re.search("inkscape|sodipodi", key):
            del element.attrib[key]
        elif key.endswith("href") and not element.tag.endswith("}a") and not value.startswith(("#", "data:")):
            raise PictureError(
                "refers to another file, which would not show", "Embed that file in the drawing."
            )


def _size(root: ElementTree.Element) -> tuple[int, int]:
    width, height = (_length(root.get(side, "")) for side in ("width", "height"))
    if not (width and height):
        box = root.get("viewBox", "").replace(",", " ").split()
        width, height = map(_length, box[2:]) if len(box) == 4 else (0, 0)
        if not (width and height):
            raise PictureError("does not say how large it is", "Give its `<svg>` a `viewBox`.")
        # A view box gives a shape and no size.
        scale = 960 / max(width, height)
        width, height = width * scale, height * scale
    elif "viewBox" not in root.attrib:
        root.set("viewBox", f"0 0 {width:g} {height:g}")
    return max(1, round(width)), max(1, round(height))


def _length(text: str) -> float:
    found = re.fullmatch(rf"({_NUMBER})([a-z]*)", text.strip())
    return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0

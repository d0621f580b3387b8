"""The shapes of one slide, layout or master. Lengths are CSS pixels."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from lessonkit.document.blocks import Picture
from lessonkit.document.lesson import Style
from lessonkit.formats.powerpoint.clicks import Target
from lessonkit.formats.shared.office.pictures import Embed, alt_text, picture_fill
from lessonkit.formats.shared.office.theme import rgb, theme_colours
from lessonkit.formats.shared.office.xml import emu, escaped, namespaces
from lessonkit.formats.shared.palette import WHITE, Palette
from lessonkit.layout import geometry as g

COLOUR_MAP = {"lt1": "bg1", "dk1": "tx1", "lt2": "bg2", "dk2": "tx2"}
RECTANGLE = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
NO_FILL = "<a:noFill/>"
_DECORATIVE = (
    '<a:extLst><a:ext uri="{C183D7F6-B498-43B3-948B-1728B52AA6E4}"><adec:decorative '
    'xmlns:adec="http://schemas.microsoft.com/office/drawing/2017/decorative" val="1"/></a:ext></a:extLst>'
)
_EITHER = re.compile("<equation>(.*?)<otherwise/>(.*?)</equation>", re.DOTALL)


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def xml(self) -> str:
        size = f'cx="{emu(max(0, self.width))}" cy="{emu(max(0, self.height))}"'
        return f'<a:off x="{emu(self.x)}" y="{emu(self.y)}"/><a:ext {size}/>'


def rounded(at: Rect, radius: float) -> str:
    share = min(50_000, round(100_000 * radius / max(1, min(at.width, at.height))))
    return (
        f'<a:prstGeom prst="roundRect"><a:avLst><a:gd name="adj" fmla="val {share}"/></a:avLst></a:prstGeom>'
    )


def strokes(lines: Iterable[Sequence[tuple[int, int]]], grid: int) -> str:
    """Writes an outline of open lines through points of a square grid."""
    path = "".join(
        f'<a:{verb}><a:pt x="{x}" y="{y}"/></a:{verb}>'
        for line in lines
        for verb, (x, y) in zip(chain(["moveTo"], repeat("lnTo")), line, strict=False)
    )
    path = f'<a:path w="{grid}" h="{grid}" fill="none">{path}</a:path>'
    return f"<a:custGeom><a:pathLst>{path}</a:pathLst></a:custGeom>"


def corner_inset(radius: float) -> float:
    """Returns how far a rounded rectangle moves its text in from each side."""
    return radius * 0.29289


def text_frame(
    left: float = 0, top: float = 0, right: float = 0, *, anchor: str = "t", wrap: bool = True
) -> str:
    return (
        f'<a:bodyPr wrap="{"square" if wrap else "none"}" lIns="{emu(left)}" tIns="{emu(top)}" '
        f'rIns="{emu(right)}" bIns="0" anchor="{anchor}"><a:noAutofit/></a:bodyPr>'
    )


def equation_or(equation: str, otherwise: str) -> str:
    """Stands in a paragraph. `Canvas.add` makes it two versions of the shape, as PowerPoint saves it."""
    return f"<equation><eq:m>{equation}</eq:m><otherwise/>{otherwise}</equation>"


class Canvas:
    def __init__(self, style: Style, palette: Palette, embed: Embed, link: Callable[[str], str]) -> None:
        self.style = style
        self.palette, self.colours = palette, palette.colours
        self.is_rtl = style.direction == "rtl"
        self.link = link
        """Returns the id of a relationship to a web address."""
        self._embed = embed
        slots = reversed(theme_colours(palette).items())
        self._slots = {colour: COLOUR_MAP.get(slot, slot) for slot, colour in slots}
        self._shapes: list[str] = []
        self.last_id = 1
        self.clicks: list[list[Target]] = []
        """What appears at each click."""

    def colour(self, colour: str, change: str = "") -> str:
        """Names a colour by its place in the theme if it has one, so that it follows a change of theme."""
        if slot := self._slots.get(colour):
            return f'<a:schemeClr val="{slot}">{change}</a:schemeClr>'
        return f'<a:srgbClr val="{rgb(colour)}">{change}</a:srgbClr>'

    def fill(self, colour: str) -> str:
        return f"<a:solidFill>{self.colour(colour)}</a:solidFill>"

    def tint(self, colour: str) -> str:
        see_through = self.colour(colour, f'<a:alpha val="{round(100_000 * self.palette.tint_strength)}"/>')
        return f"<a:solidFill>{see_through}</a:solidFill>"

    def line(self, colour: str, width: float, tag: str = "ln") -> str:
        return f'<a:{tag} w="{emu(width)}">{self.fill(colour)}</a:{tag}>'

    def pen(self, colour: str, width: float) -> str:
        return f'<a:ln w="{emu(width)}" cap="rnd">{self.fill(colour)}<a:round/></a:ln>'

    def reading(self, at: Rect) -> Rect:
        """Mirrors a place in the body, if prose runs from the right."""
        return at._replace(x=g.WIDTH - at.x - at.width) if self.is_rtl else at

    def identity(self, name: str, alt: str = "", *, decorative: bool = False) -> str:
        self.last_id += 1
        described = f' descr="{alt}"' if alt else ""
        start = f'<p:cNvPr id="{self.last_id}" name="{escaped(name)} {self.last_id}"{described}'
        return f"{start}>{_DECORATIVE}</p:cNvPr>" if decorative else f"{start}/>"

    def add(self, shape: str) -> None:
        if "<equation>" in shape:
            self.add_either(_EITHER.sub(r"\1", shape), _EITHER.sub(r"\2", shape))
        else:
            self._shapes.append(shape)

    def add_either(self, with_equations: str, without: str) -> None:
        # The prefix is not the usual `a14`: LibreOffice takes that choice, though it cannot draw it.
        self._shapes.append(
            f"<mc:AlternateContent {namespaces('mc m')} "
            'xmlns:eq="http://schemas.microsoft.com/office/drawing/2010/main">'
            f'<mc:Choice Requires="eq">{with_equations}</mc:Choice>'
            f"<mc:Fallback>{without}</mc:Fallback></mc:AlternateContent>"
        )

    def shape(
        self,
        name: str,
        at: Rect,
        paragraphs: str = "",
        *,
        frame: str = "",
        fill: str = NO_FILL,
        outline: str = RECTANGLE,
        line: str = "",
        alt: str = "",
    ) -> str:
        """Writes a shape. One without text or `alt` is decoration, which screen readers skip."""
        identity = self.identity(name, escaped(alt), decorative=not (paragraphs or alt))
        kind = '<p:cNvSpPr txBox="1"/>' if paragraphs else "<p:cNvSpPr/>"
        text = paragraphs and f"<p:txBody>{frame or text_frame()}<a:lstStyle/>{paragraphs}</p:txBody>"
        return (
            f"<p:sp><p:nvSpPr>{identity}{kind}<p:nvPr/></p:nvSpPr>"
            f"<p:spPr><a:xfrm>{at.xml}</a:xfrm>{outline}{fill}{line}</p:spPr>{text}</p:sp>"
        )

    def add_placeholder(
        self,
        name: str,
        role: str,
        paragraphs: str,
        at: Rect | None = None,
        *,
        frame: str = "<a:bodyPr/>",
        levels: str = "",
        fill: str = "",
    ) -> None:
        """Adds a placeholder. What is not given comes from the layout's or master's with that `role`."""
        place = f"<a:xfrm>{at.xml}</a:xfrm>{RECTANGLE}" if at else ""
        text = paragraphs and f"<p:txBody>{frame}<a:lstStyle>{levels}</a:lstStyle>{paragraphs}</p:txBody>"
        self.add(
            f'<p:sp><p:nvSpPr>{self.identity(name)}<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>'
            f"<p:nvPr><p:ph {role}/></p:nvPr></p:nvSpPr><p:spPr>{place}{fill}</p:spPr>{text}</p:sp>"
        )

    def picture(self, name: str, picture: Picture, at: Rect) -> str:
        ground = self.fill(WHITE) if self.palette.is_dark else ""  # Pictures are drawn for a white one.
        return (
            f"<p:pic><p:nvPicPr>{self.identity(name, alt_text(picture))}"
            '<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>'
            f"<p:blipFill>{picture_fill(picture, self._embed)}</p:blipFill>"
            f"<p:spPr><a:xfrm>{at.xml}</a:xfrm>{RECTANGLE}{ground}</p:spPr></p:pic>"
        )

    def group(self, name: str, at: Rect, *shapes: str) -> str:
        inner = at.xml.replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
        return (
            f"<p:grpSp><p:nvGrpSpPr>{self.identity(name)}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>"
            f"<p:grpSpPr><a:xfrm>{at.xml}{inner}</a:xfrm></p:grpSpPr>{''.join(shapes)}</p:grpSp>"
        )

    def tree(self) -> str:
        return (
            '<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>'
            f"<p:grpSpPr/>{''.join(self._shapes)}</p:spTree>"
        )

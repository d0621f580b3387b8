"""Formulas as drawings whose size is known without a browser."""

import re
import threading
from dataclasses import dataclass
from functools import lru_cache

_EM = 100
_drawing = threading.Lock()  # ziamath reads its fonts through shared file handles.


@dataclass(frozen=True, slots=True)
class Drawing:
    """Lengths are in em."""

    svg: str
    width: float
    height: float
    depth: float
    """How far it hangs below the baseline."""


def as_mathml(tex: str, *, display: bool = False) -> str:
    from ziamath.tex import tex2mml

    return tex2mml(tex, inline=not display)


@lru_cache(maxsize=1024)
def draw(tex: str, *, display: bool = False) -> Drawing:
    from ziamath.config import config
    from ziamath.zmath import Latex

    with _drawing:
        # Plain paths, because ids of shared symbols would clash between the formulas of a page.
        config.svg2 = False
        config.precision = 1
        svg = Latex(tex, size=_EM, inline=not display).svg()
    box = re.search(r'viewBox="([^"]+)"', svg)
    assert box
    _, top, width, height = (float(number) / _EM for number in box[1].split())
    return Drawing(svg, width, height, top + height)

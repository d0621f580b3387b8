"""QR codes, for links on paper."""

import io
from functools import lru_cache

from lessonkit.document.blocks import Picture

_MODULE_PIXELS = 8
_LONGEST_ADDRESS = 300
"""In bytes. A longer one makes a code too fine to scan from a photocopy."""


@lru_cache(maxsize=256)
def qr_picture(url: str) -> Picture:
    import segno

    code = segno.make_qr(url, encoding="utf-8")
    png = io.BytesIO()
    code.save(png, kind="png", scale=_MODULE_PIXELS)
    width, height = code.symbol_size(scale=_MODULE_PIXELS)
    return Picture(png.getvalue(), "image/png", int(width), int(height), url)


def qr_if_it_scans(url: str) -> Picture | None:
    return qr_picture(url) if len(url.encode()) <= _LONGEST_ADDRESS else None

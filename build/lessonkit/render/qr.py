"""QR codes, for links on paper."""

import io
from functools import lru_cache

from lessonkit.document.blocks import Picture

_MODULE_PIXELS = 8


@lru_cache(maxsize=256)
def qr_picture(url: str) -> Picture:
    import segno

    code = segno.make_qr(url, encoding="utf-8")
    png = io.BytesIO()
    code.save(png, kind="png", scale=_MODULE_PIXELS)
    width, height = code.symbol_size(scale=_MODULE_PIXELS)
    return Picture(png.getvalue(), "image/png", int(width), int(height), url)

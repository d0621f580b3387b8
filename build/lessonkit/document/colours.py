"""Mixes colours, and measures their contrast as WCAG does. Each is `#rrggbb`."""

CONTRAST = 5.2
"""Of an accent with its ground. It leaves AA's 4.5 on the tints that the accent is also written on."""


def mixed(colour: str, other: str, share: float) -> str:
    """Moves `colour` that share of the way to `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def contrast(colour: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


def standing_out(colour: str, ground: str, towards: str, least: float = CONTRAST) -> str:
    """Moves `colour` towards black or white, no further than that contrast with `ground` needs."""
    shades = (mixed(colour, towards, percent / 100) for percent in range(101))
    return next(shade for shade in shades if contrast(shade, ground) >= least)


def _luminance(colour: str) -> float:
    channels = bytes.fromhex(colour[1:])
    red, green, blue = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

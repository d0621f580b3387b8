"""The colours of every format. Each text colour has AA contrast on the grounds that it is used on."""

COLOURS = {
    "ink": "#1a202c",
    "muted": "#4f5a6b",
    "rule": "#c5ccd6",
    "panel": "#f3f5f8",
    "highlight": "#fff0b3",
    "terminal": "#1a202c",
    "terminal_ink": "#f3f5f8",
    "terminal_label": "#b4bfce",
    "terminal_error": "#ffb3ab",
    "right": "#166534",
    "right_ground": "#e2f5e7",
    "wrong": "#b3261e",
    "wrong_ground": "#fdecea",
}

# Dark enough to carry white text. Any other stage takes the course's accent.
STAGE_COLOURS = {
    "predict": "#6b32b3",
    "run": "#0b6b5f",
    "investigate": "#1456b8",
    "modify": "#9c4a00",
    "make": "#ad1457",
    "check": "#0a6480",
    "exit": "#474f8a",
}

TOKEN_COLOURS = {
    "keyword": "#8023a8",
    "string": "#12672f",
    "number": "#a63d00",
    "comment": "#566173",
    "builtin": "#0b58b0",
}


def tint(colour: str, strength: float = 0.09) -> str:
    """Mixes a pale ground in the hue of `colour`."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(255 - (255 - channel) * strength) for channel in channels).hex()

"""The size of options that are pictures. Each gets the same room, so that none stands out."""

import math
from collections.abc import Callable

from lessonkit.document import blocks as b
from lessonkit.document.inline import Inline
from lessonkit.layout import geometry as g
from lessonkit.layout.slides import Box, Options

SIDE = g.OPTION_X + g.OPTION_BORDER
TOP = g.OPTION_Y + g.OPTION_BORDER
SMALLEST = 120
"""The side of the least room in which a picture is still worth showing."""
_CHOSEN_AT = 330
_LESS_FOR_ONE_ROW = 90
"""One row needs less height than a lone picture, so that it can stand under the code."""


def measure_picture_options(
    options: Options, width: float, height: float, size: int, text_height: Callable[[Inline, float], float]
) -> Box:
    """Chooses the grid that makes the pictures largest. Each of its `stacks` has an option's picture."""
    count = len(options.choices)
    # Spare height makes the pictures taller, but never changes the grid, which could then outgrow it.
    across = max(
        (across for across in range(1, min(count, g.MOST_ACROSS) + 1) if (count, across) != (4, 3)),
        key=lambda across: _least_area(_grid(options, across, width, _CHOSEN_AT, size, text_height)),
    )
    return _grid(options, across, width, height, size, text_height)


def _grid(
    options: Options,
    across: int,
    width: float,
    height: float,
    size: int,
    text_height: Callable[[Inline, float], float],
) -> Box:
    rows = math.ceil(len(options.choices) / across)
    cell = (width - g.GRID_GAP * (across - 1)) / across
    wide = cell - 2 * SIDE - g.BADGE_ROOM * size
    if rows == 1:
        height -= _LESS_FOR_ONE_ROW
    tall = (height - g.GRID_GAP * (rows - 1)) / rows - 2 * TOP
    if min(wide, tall) < SMALLEST:
        return Box(options, width, math.inf)
    stacks = tuple((_fitted(it.picture, wide, tall),) if it.picture else () for it in options.choices)
    # The tick stands under the letter.
    heights = [2 * g.BADGE * size, *(box.height for stack in stacks for box in stack)]
    heights += [text_height(choice.text, wide) for choice in options.choices]
    row = max(heights) + 2 * TOP
    total = row * rows + g.GRID_GAP * (rows - 1)
    return Box(options, width, total, (cell,) * across, (row,) * rows, stacks)


def _fitted(picture: b.Picture, width: float, height: float) -> Box:
    zoom = min(width / picture.width, height / picture.height)
    return Box(picture, max(1, int(picture.width * zoom)), max(1, int(picture.height * zoom)))


def _least_area(grid: Box) -> float:
    return min((box.width * box.height for stack in grid.stacks for box in stack), default=0)

"""Cuts a chart that is too large for a slide into parts, which lettered connectors join."""

from collections.abc import Iterator
from string import ascii_uppercase

from lessonkit.diagrams.contract import CannotDraw
from lessonkit.diagrams.flowchart.chart import Arrow, Box, Chart
from lessonkit.diagrams.flowchart.layout import Layout, laid_out

_MOST_IN_PART, _FEWEST_IN_LAST = 24, 3


def parts_of(chart: Chart, letters: Iterator[str], answer_width: float) -> list[Layout]:
    """Takes its connectors' letters from `letters`, which all the charts of a step share."""
    total = len(chart.boxes)
    if total <= _MOST_IN_PART and (whole := laid_out(chart, answer_width)):
        return [whole]
    parts: list[Layout] = []
    names: dict[int, str] = {}
    start = 0
    while start < total:
        end, layout = _next_part(chart, start, answer_width)
        for box in sorted(_joins(chart, start, end) - set(names)):
            names[box] = next(letters)
        parts.append(layout.relabelled(_part(chart, start, end, names)))
        start = end
    return parts


def connector_letters() -> Iterator[str]:
    yield from ascii_uppercase
    raise CannotDraw("this flowchart is too tangled to follow", "Draw less of the code.")


def _next_part(chart: Chart, start: int, answer_width: float) -> tuple[int, Layout]:
    total = len(chart.boxes)
    last = min(total, start + _MOST_IN_PART)
    ends = [end for end in range(start + 1, last + 1) if not 0 < total - end < _FEWEST_IN_LAST]
    ends = [end for end in ends if (start, end) != (0, total)]

    def worth(end: int) -> int:
        # Between two statements of the top level only one arrow is cut.
        return end - start - 4 * len(_joins(chart, start, end))

    for end in sorted(ends, key=worth, reverse=True):
        if layout := laid_out(_part(chart, start, end, {}), answer_width):
            return end, layout
    longest = max(chart.boxes[start : start + _FEWEST_IN_LAST], key=lambda box: len(box.texts[0]))
    message = "this line makes the flowchart too large to read on a slide"
    raise CannotDraw(
        message, "Shorten it, or give a part of it a name in an earlier step.", longest.line or None
    )


def _joins(chart: Chart, start: int, end: int) -> set[int]:
    """Finds the targets of the arrows that enter or leave that run of boxes."""
    inside = range(start, end)
    return {arrow.target for arrow in chart.arrows if (arrow.source in inside) != (arrow.target in inside)}


def _part(chart: Chart, start: int, end: int, names: dict[int, str]) -> Chart:
    inside, joins = range(start, end), _joins(chart, start, end)
    own = [arrow for arrow in chart.arrows if arrow.source in inside]
    reached = {arrow.target for arrow in own if not arrow.goes_back} | {0}
    boxes: list[Box] = []
    arrows: list[Arrow] = []
    indexes: dict[int, int] = {}

    def connector(box: int) -> Box:
        return Box("connector", (names.get(box, "?"),))

    for box in inside:
        if box not in reached:
            arrows.append(Arrow(len(boxes), len(boxes) + 1))
            boxes.append(connector(box))
        indexes[box] = len(boxes)
        boxes.append(chart.boxes[box])
    for box in sorted(joins):
        if box not in inside:
            indexes[box] = len(boxes)
            boxes.append(connector(box))
        elif box in reached:
            arrows.append(Arrow(len(boxes), indexes[box]))
            boxes.append(connector(box))
    arrows += [Arrow(indexes[source], indexes[target], answer) for source, target, answer in own]
    return Chart(tuple(boxes), tuple(arrows))

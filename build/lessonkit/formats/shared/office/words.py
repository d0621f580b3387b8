"""Labels that both formats choose."""

from lessonkit.document.blocks import Output
from lessonkit.document.lesson import Style


def output_label(output: Output, style: Style) -> str:
    if output.varies:
        return style.labels["possible_output"]
    return style.labels["error" if output.error and not output.text else "output"]

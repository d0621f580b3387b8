"""The kinds of diagram, by the word that `diagram` takes."""

from lessonkit.diagrams import memory
from lessonkit.diagrams.contract import Kind
from lessonkit.diagrams.flowchart import pictures as flowchart

KINDS: dict[str, Kind] = {
    "flowchart": Kind(flowchart.draw),
    "memory": Kind(memory.draw, is_result=True, takes_line=True, adapt=memory.adapt),
}

"""The kinds of diagram, by the word that `diagram` takes."""

from lessonkit.diagrams import memory
from lessonkit.diagrams.contract import Kind

KINDS: dict[str, Kind] = {
    "memory": Kind(memory.draw, is_result=True, takes_line=True, adapt=memory.adapt),
}

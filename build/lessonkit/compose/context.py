"""What the parts of one lesson share while they are lowered."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from lessonkit.compose.files import Files
from lessonkit.compose.prose import Prose
from lessonkit.prove.findings import Findings
from lessonkit.prove.lab import Lab
from lessonkit.prove.script import Script
from lessonkit.spec.models import Lesson


@dataclass
class Context:
    lesson: Lesson
    folder: Path
    labels: Mapping[str, str]
    findings: Findings
    lab: Lab
    files: Files
    prose: Prose
    """For what students read. It notes the facts that they have been told."""
    private: Prose
    """For answers and notes, and for options, where the answer stands among others."""
    questions: Iterator[int] = field(default_factory=lambda: count(1))
    tasks: Iterator[int] = field(default_factory=lambda: count(1))
    latest: Script | None = None
    """The last working program that students have seen."""
    code_seen: dict[str, Script] = field(default_factory=dict)
    """The programs that students have seen, by their source."""
    outputs_seen: dict[object, Script] = field(default_factory=dict)
    """The programs whose output students have seen."""
    asked_about: dict[str, list[Script]] = field(default_factory=dict)
    """The programs whose output is an answer, by their last statement."""

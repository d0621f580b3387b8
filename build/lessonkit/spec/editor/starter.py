"""Writes the starter lesson of `lessonkit new`."""

import json
import re
from contextlib import suppress
from pathlib import Path

from lessonkit.places import TEMPLATES
from lessonkit.problems import SetupError
from lessonkit.spec.editor.schema import lesson_schema
from lessonkit.spec.find import ENDINGS, require_free
from lessonkit.spec.yaml.write import dump_value

SCHEMA_FILE = "lesson.schema.json"


def create_lesson(name: str) -> Path:
    """Writes a starter lesson, and beside it the schema that editors read. Nothing is overwritten."""
    path = _path_for(name)
    words = re.sub(r"[-_\s]+", " ", path.stem).strip() or path.stem
    title = "title:" + dump_value(words[0].upper() + words[1:], 0)
    starter = (TEMPLATES / "starter" / "lesson.yaml").read_text(encoding="utf-8")
    lesson = re.sub(r"(?m)^title:.*", lambda _: title, starter, count=1)
    try:
        require_free(path, "Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        _create(path, f"# yaml-language-server: $schema=./{SCHEMA_FILE}\n{lesson}")
        with suppress(FileExistsError):
            _create(path.with_name(SCHEMA_FILE), json.dumps(lesson_schema(), indent=1) + "\n")
    except OSError as error:
        raise SetupError(f"{path} cannot be written: {error.strerror}.") from None
    return path


def _path_for(name: str) -> Path:
    path = Path(name)
    if not name.strip() or name.endswith(("/", "\\")) or path.name in ("", ".."):
        raise SetupError("give the lesson a name, as in: lessonkit new loops")
    if path.suffix.lower() not in ENDINGS:
        path = Path("lessons", f"{name}.yaml") if path.name == name else Path(f"{name}.yaml")
    return path


def _create(path: Path, text: str) -> None:
    with path.open("xb") as file:
        file.write(text.encode())

"""Every word that lessonkit itself puts in a pack. `labels` in course.yaml translates them.

The words are data, in labels/*.json beside the templates: one file for each part of the pack.
"""

import json
from functools import cache

from lessonkit.places import TEMPLATES


@cache
def default_labels() -> dict[str, str]:
    files = sorted((TEMPLATES / "labels").glob("*.json"))
    return {key: word for file in files for key, word in json.loads(file.read_bytes()).items()}

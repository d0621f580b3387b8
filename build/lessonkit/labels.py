"""Every word that lessonkit itself puts in a pack. `lang` translates them, and `labels` replaces them.

The words are data, in labels/*.json beside the templates: one file for each part of the pack.
labels/translations/ has one file for each language.
"""

import json
from functools import cache

from lessonkit.places import TEMPLATES

TRANSLATIONS = TEMPLATES / "labels" / "translations"


@cache
def default_labels() -> dict[str, str]:
    files = sorted((TEMPLATES / "labels").glob("*.json"))
    return {key: word for file in files for key, word in json.loads(file.read_bytes()).items()}


def labels_in(lang: str) -> dict[str, str]:
    """Gives the words in the language of that tag, and in English where there is no translation."""
    language = lang.partition("-")[0].lower()
    if language == "en":
        return default_labels()
    file = TRANSLATIONS / f"{language}.json"
    translated: dict[str, str] = json.loads(file.read_bytes()) if file.is_file() else {}
    # The author's goal finishes this sentence, so it cannot be left in English.
    return default_labels() | {"goal_lead": ""} | translated

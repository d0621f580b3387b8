"""The languages that are run. Any other is shown, and counted as unchecked."""

import re

from lessonkit.languages.language import Language
from lessonkit.languages.python.language import PYTHON

LANGUAGES: tuple[Language, ...] = (PYTHON,)


def language_named(name: str) -> Language:
    name = name.strip().lower()
    return next((known for known in LANGUAGES if re.fullmatch(known.spellings, name)), Language(name))

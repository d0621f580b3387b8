"""What `lang` changes: the direction of prose, and lessonkit's own words."""

import pytest

from support.decks import edition


@pytest.mark.parametrize(
    ("lang", "direction"),
    [
        ("ar", "rtl"),
        ("HE", "rtl"),
        ("fa-IR", "rtl"),
        ("pa-Arab-PK", "rtl"),
        ("ar-Latn", "ltr"),
        ("arn", "ltr"),
        ("de-1996", "ltr"),
    ],
)
def test_the_language_tag_gives_the_direction(lang, direction):
    assert edition(lang=lang).style.direction == direction

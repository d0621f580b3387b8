"""What the parts of one lesson share while they are composed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lessonkit.listings.blocks import Listings
from lessonkit.markdown.prose import Prose
from lessonkit.prove.lesson import Proof


@dataclass(frozen=True)
class Composer:
    proof: Proof
    labels: Mapping[str, str]
    prose: Prose
    listings: Listings
    question_numbers: Iterator[int]

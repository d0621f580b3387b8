"""Turns a checked lesson into the pages of the preview, with a Node that stays warm."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypedDict

from lessonkit.formats.deck import slides_html
from lessonkit.formats.handout import handout_html
from lessonkit.formats.products import Deck
from lessonkit.formats.runtime import runtime_files
from lessonkit.labels import default_labels
from lessonkit.pack.examine import Examined
from lessonkit.pack.lesson import views_of
from lessonkit.pack.outputs import BY_ID
from lessonkit.pack.workshop import Workshop
from lessonkit.problems import SetupError
from lessonkit.run.digest import text_digest

SLIDES, HANDOUT = BY_ID["teacher/slides.html"], BY_ID["student/handout.html"]


class Outline(TypedDict):
    """A deck in parts, from which a page can tell what has changed."""

    slides: list[str]
    notes: list[str]
    frame: str
    """A digest of all but the slides: styles, fonts, scripts and the data of live code."""


@dataclass
class Version:
    """The pages of a lesson that passed its check."""

    id: str
    title: str
    sheets: dict[str, bytes]
    """By audience: the handout, and the answers."""
    deck: Deck | None
    outline: Outline | None
    slides_page: bytes | None = None
    """Made on request, as most saves only patch the deck that is open."""


class Press:
    def __init__(self, announce: Callable[[str], None]) -> None:
        self._workshop = Workshop(SLIDES.needs, announce)
        self.lacks = str(self._workshop.lacks or "")
        """Why there are no slides."""
        self._node, self._paging = threading.Lock(), threading.Lock()
        self._closed = False
        if not self.lacks:
            self._start_node()

    def version(self, examined: Examined) -> Version:
        """Raises LessonError if a course's template fails."""
        views = views_of(examined, [SLIDES, HANDOUT], self._workshop)
        deck = None if self.lacks else slides_html(views["teacher"])
        parts = deck and self._export(Deck(deck.markdown, apart=True))
        # Node works on the slides meanwhile.
        sheets = {audience: handout_html(view) for audience, view in views.items()}
        digest = text_digest("\0".join([*sheets.values(), *([deck.markdown] if deck else [])]))
        outline = None
        if deck and parts:
            found = json.loads(parts())
            frame = text_digest("\0".join([deck.head, deck.tail, found["styles"]]))
            outline = Outline(slides=found["slides"], notes=found["notes"], frame=frame)
            digest = text_digest(digest + frame)
        pages = {audience: page.encode() for audience, page in sheets.items()}
        return Version(digest, views["teacher"].edition.cover.title, pages, deck, outline)

    def slides_page(self, version: Version) -> bytes | None:
        """The teacher's slides.html, with a tag that says which version it is."""
        with self._paging:
            if version.deck and version.slides_page is None:
                head = f'<meta name="lessonkit-version" content="{version.id}">{version.deck.head}'
                version.slides_page = self._export(replace(version.deck, head=head))()
        return version.slides_page

    @cached_property
    def runtime(self) -> dict[str, bytes]:
        packages = self._workshop.packages
        return runtime_files(packages) if packages else {}

    def reload_templates(self) -> None:
        default_labels.cache_clear()
        self._workshop.reload_templates()

    def _start_node(self) -> None:
        """Unless it is running."""
        with self._node:
            if self._closed:
                raise SetupError("the preview has stopped.")
            self._workshop.warm_up([SLIDES])

    def _export(self, deck: Deck) -> Callable[[], bytes]:
        """Sets Node to work, and returns a function that waits for the result."""
        self._start_node()
        first_try = self._workshop.finish(deck)

        def result() -> bytes:
            try:
                made = first_try.result()
            except SetupError:
                # Node may have died with the deck in hand.
                self._start_node()
                made = self._workshop.finish(deck).result()
            assert isinstance(made, bytes)
            return made

        return result

    def close(self) -> None:
        with self._node:
            self._closed = True
            self._workshop.close()

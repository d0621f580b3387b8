"""slides.pptx: the laid-out slides as shapes that a teacher can edit."""

from lessonkit.formats.powerpoint.deck import slides_pptx

__all__ = ["slides_pptx"]

"""handout.docx: the worksheet in styles, lists and tables that a teacher can edit."""

from lessonkit.formats.word.handout import handout_docx

__all__ = ["handout_docx"]

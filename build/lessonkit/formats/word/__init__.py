"""handout.docx: the worksheet in styles, lists and tables that a teacher can edit."""

"""Import: a Marp deck or a Markdown lesson becomes a lesson file."""

"""Python: its row in the table of languages, and what can be read from its source."""

"""The proven lesson as blocks: all that the later stages know of it."""

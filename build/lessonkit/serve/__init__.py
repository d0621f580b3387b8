"""The live preview: watches the lessons, checks what is saved, and serves the pages from memory."""

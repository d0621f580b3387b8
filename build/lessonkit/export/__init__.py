"""Export: marp-cli and the browser turn rendered text into decks and PDFs."""

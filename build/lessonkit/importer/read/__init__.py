"""Reads a source file as one flat list of pieces."""

"""Turns authors' prose into spans and blocks."""

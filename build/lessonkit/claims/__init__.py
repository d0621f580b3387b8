"""Judges what a lesson says about one program."""

"""Reads and writes YAML as authors type it, and explains its slips."""

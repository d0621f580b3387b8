"""Runs lesson code in child processes. Knows nothing of lessons."""

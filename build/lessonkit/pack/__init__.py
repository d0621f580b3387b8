"""Builds packs: which files to make, whether they are stale, and writing them safely."""

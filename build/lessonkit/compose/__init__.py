"""Compose: turns a proven lesson into a `Document` of blocks. It runs nothing and judges nothing."""

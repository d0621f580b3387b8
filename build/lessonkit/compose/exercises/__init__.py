"""Exercises that are made from a step's code. Each is one module, and one row in `table`."""

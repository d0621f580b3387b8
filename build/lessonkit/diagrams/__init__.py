"""Diagrams of a step's code: one module and one row of `table.py` for each kind."""

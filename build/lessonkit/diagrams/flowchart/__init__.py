"""`diagram: flowchart`. Start at `draw` in `pictures.py`."""

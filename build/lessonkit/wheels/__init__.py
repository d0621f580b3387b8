"""Packages for the browser's Python: fetching their wheels, and finding them again."""

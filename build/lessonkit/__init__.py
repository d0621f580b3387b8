"""One YAML lesson in, a checked lesson pack out."""

__version__ = "0.1.0"

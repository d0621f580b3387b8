"""Runs in the class's interpreter, so needs only the standard library of Python 3.9."""

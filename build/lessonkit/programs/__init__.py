"""A program and its result, as frozen values that every later stage shares."""

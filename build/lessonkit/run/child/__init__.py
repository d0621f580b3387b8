"""What runs in the class's interpreter: the standard library alone, Python 3.9 and later."""

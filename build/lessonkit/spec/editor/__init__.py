"""Makes what helps to write a lesson: the JSON Schema, the key reference and the starter."""

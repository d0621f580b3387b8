"""The exercises. Each is one module that plans, proves and composes it, and one row in `table`."""

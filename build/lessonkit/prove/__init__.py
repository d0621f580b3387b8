"""Prove: judges a plan's claims by its results, and says what is withheld."""

"""Prove: run the code, compare the claims, fill in the facts."""

"""Reads YAML files into validated models whose values know their place in the file."""

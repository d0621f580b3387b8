"""Read: YAML files become validated models whose values know their place in the file."""

"""What several formats use. Nothing here is an output."""

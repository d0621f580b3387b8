"""Render: an edition becomes text or bytes, one module a format."""

"""Lower: a validated lesson, with its claims proven, becomes a `Document` of blocks."""

"""Lay out: blocks become slides by arithmetic on font metrics, the same on every machine."""

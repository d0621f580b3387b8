"""`trace`: a table of a run, blank for students and filled in for the key."""

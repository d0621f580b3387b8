"""`make bench`: times lessonkit beside its peers in one run."""

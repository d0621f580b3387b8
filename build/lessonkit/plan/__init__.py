"""Plan: turns a lesson into a frozen list of all that must run."""

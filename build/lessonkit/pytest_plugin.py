"""Stand-in until the plug-in lands."""

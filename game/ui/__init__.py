"""Windows and input."""

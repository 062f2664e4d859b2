"""Heat maps and map tests, in the window."""

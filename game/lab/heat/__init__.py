"""Heat maps: a number for each hex."""

"""Searching for small edits that bring a map to a wanted difficulty."""

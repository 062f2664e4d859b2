"""One self-contained web page about a map, or about what changed between two."""

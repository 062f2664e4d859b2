"""From lines drawn in another tool to walls that close rooms and let doors be walked."""

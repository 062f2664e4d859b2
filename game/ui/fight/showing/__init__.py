"""Showing the players something: handouts, and drawings on the map."""

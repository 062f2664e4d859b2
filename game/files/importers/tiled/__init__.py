"""Hexagonal maps of the Tiled editor, as XML or JSON."""

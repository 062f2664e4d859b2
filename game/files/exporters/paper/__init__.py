"""A map on paper. Lengths are in millimetres, or on a map in hexes, and y runs up."""

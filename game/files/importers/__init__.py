"""Maps made in other tools: Universal VTT, Tiled and plain pictures."""

"""Hexes, their names, and exact line geometry."""

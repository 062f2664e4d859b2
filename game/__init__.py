"""Hexfire: a hex-map tactical simulator."""
